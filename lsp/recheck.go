package lsp

import "runtime"

// startRecheck has the disk of a large workspace compared with what was read, between the messages,
// so that no keystroke waits for it.
func (s *server) startRecheck() {
	if s.rechecking || !s.workspace.Rechecking() {
		return
	}
	s.rechecking = true
	go func() {
		for s.recheckStep() {
			// A message that waits for its turn goes first.
			runtime.Gosched()
		}
	}()
}

func (s *server) recheckStep() (more bool) {
	s.queue.running.Lock()
	defer s.queue.running.Unlock()
	s.rechecking = s.ctx.Err() == nil && s.workspace.Rechecking() && s.guard(func() {
		if s.workspace.RecheckStep() {
			s.publish()
		}
	})
	return s.rechecking
}
