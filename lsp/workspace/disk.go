package workspace

import "path/filepath"

// Editors report changes that are none, such as the save of an open file, or report nothing at all.
// So a change on disk is only a doubt, and the workspace is walked again once a call gives another answer.

const (
	// fewQuestions is how many calls are repeated at once, in about a millisecond.
	fewQuestions = 500
	// questionsPerStep bounds the wait of a keystroke that arrives during Audit.
	questionsPerStep = 8
)

// audit is a round through all the recorded calls. A new one goes on from where the last stands,
// so that saves in quick succession starve no call.
type audit struct{ next, left int }

// DiskChanged notes that a file may have changed, or that a file or folder may have appeared or gone.
func (w *Workspace) DiskChanged(path string, appearedOrWent bool) {
	if document := w.open[path]; document != nil {
		w.reinspect(document)
	}
	if w.reads.was(path, linked) || appearedOrWent && w.reads.was(path, passed) {
		w.Recheck()
	}
	w.doubted[path] = true
	if appearedOrWent {
		w.doubted[filepath.Dir(path)] = true
	}
}

// Recheck doubts all that was read. In a small workspace the next Settle clears that up; a large one needs Audit.
func (w *Workspace) Recheck() { w.audit.left = len(w.reads.asked) }

// InDoubt reports whether Audit has work left.
func (w *Workspace) InDoubt() bool { return w.audit.left > 0 }

// Audit does a short step of a Recheck, and reports whether the workspace needs a Settle.
func (w *Workspace) Audit() bool {
	for step := 0; step < questionsPerStep && w.InDoubt(); step++ {
		w.audit.next, w.audit.left = (w.audit.next+1)%len(w.reads.asked), w.audit.left-1
		w.verify(w.reads.asked[w.audit.next])
	}
	return w.stale
}

func (w *Workspace) clearDoubts() {
	for path := range w.doubted {
		w.verify(w.reads.questionsOn(path)...)
	}
	clear(w.doubted)
	for len(w.reads.asked) <= fewQuestions && w.InDoubt() {
		w.Audit()
	}
}

func (w *Workspace) verify(questions ...question) {
	for _, asked := range questions {
		if document := w.open[asked.path]; document != nil {
			w.reinspect(document)
		} else {
			w.stale = w.stale || !w.reads.holds(asked)
		}
	}
}
