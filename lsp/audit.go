package lsp

import "runtime"

// startAudit has the disk of a large workspace compared with what was read, between the messages,
// so that no keystroke waits for it.
func (s *server) startAudit() {
	if s.auditing || !s.workspace.InDoubt() {
		return
	}
	s.auditing = true
	go func() {
		for s.auditStep() {
			// A message that waits for its turn goes first.
			runtime.Gosched()
		}
	}()
}

func (s *server) auditStep() (more bool) {
	s.turns.running.Lock()
	defer s.turns.running.Unlock()
	s.auditing = s.life.Err() == nil && s.workspace.InDoubt() && s.guard(func() {
		if s.workspace.Audit() {
			s.publish()
		}
	})
	return s.auditing
}
