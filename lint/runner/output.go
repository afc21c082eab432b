package runner

import "sync"

// minTail is how much of the end of a stream a Tail keeps, at least.
const minTail = 64 << 10

// Tail is a writer that keeps the end of a stream. It is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	tail []byte
}

func (w *Tail) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tail = append(w.tail, data...)
	if len(w.tail) > 2*minTail {
		w.tail = w.tail[:copy(w.tail, w.tail[len(w.tail)-minTail:])]
	}
	return len(data), nil
}

func (w *Tail) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return string(w.tail)
}

// OutputLimit bounds one message or answer, so that a flood cannot fill the memory.
const OutputLimit = 16 << 20

// headWriter is a writer that keeps the first OutputLimit bytes of a stream. It is safe for concurrent use.
type headWriter struct {
	mu   sync.Mutex
	data []byte
	cut  bool
}

func (w *headWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	room := OutputLimit - len(w.data)
	w.data = append(w.data, data[:min(room, len(data))]...)
	w.cut = w.cut || len(data) > room
	return len(data), nil
}

func (w *headWriter) text() (text string, cut bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return string(w.data), w.cut
}
