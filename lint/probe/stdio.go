package probe

import (
	"bytes"
	"context"
	"os"
	"sync"

	"mcplint/lint/machine"
	"mcplint/lint/runner"
)

// stdio talks to a program through its standard input and output.
type stdio struct {
	process *runner.Process
	stdout  *lineWriter
	stderr  *runner.Tail
	stop    context.CancelFunc
}

// exitError says that the server's process has ended.
type exitError struct{ state *os.ProcessState }

func (e *exitError) Error() string { return e.state.String() }

func openStdio(ctx context.Context, launch *machine.Launch, in inbox) (transport, error) {
	cmd, err := runner.Command(launch)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	t := &stdio{stop: stop, stderr: &runner.Tail{}}
	t.stdout = &lineWriter{emit: func(f frame) bool { return in.put(ctx, f) }}
	cmd.Stdout, cmd.Stderr = t.stdout, t.stderr
	if t.process, err = runner.Start(cmd); err != nil {
		stop()
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = t.process.Stdin.Close() })
	go func() {
		<-t.process.Exited
		in.put(ctx, frame{err: &exitError{cmd.ProcessState}})
	}()
	return t, nil
}

// send ignores a broken pipe: the exit or timeout that follows makes a better message.
func (t *stdio) send(ctx context.Context, message outgoing) error {
	if ctx.Err() != nil {
		return nil
	}
	// This frees a write to a server that has stopped reading.
	defer context.AfterFunc(ctx, func() { _ = t.process.Stdin.Close() })()
	_, _ = t.process.Stdin.Write(append(message.body, '\n'))
	return nil
}

func (t *stdio) close() {
	t.stop()
	t.process.End()
}

// lineWriter splits a stream into lines. It discards the rest once emit returns false or a line is too long.
type lineWriter struct {
	emit func(frame) bool

	mu      sync.Mutex
	partial []byte
	done    bool
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		if w.done {
			break
		}
		if f, complete := w.add(piece); complete {
			w.done = !w.emit(f) || f.err != nil
		}
	}
	return len(data), nil
}

func (w *lineWriter) add(piece []byte) (f frame, complete bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.partial = append(w.partial, piece...)
	switch {
	case len(w.partial) > runner.OutputLimit:
		f.err = errTooLong
	case piece[len(piece)-1] == '\n':
		f.text = string(bytes.TrimRight(w.partial, "\r\n"))
	default:
		return frame{}, false
	}
	w.partial = w.partial[:0]
	return f, true
}

// unfinished is the text that still waits for its newline.
func (w *lineWriter) unfinished() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return string(w.partial)
}
