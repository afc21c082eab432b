package workspace

import "path/filepath"

// Editors report changes that do not matter, such as saving an open file, or report nothing at all. So a reported
// change is only a hint: the workspace is walked again when a recorded call gives a different result.

const (
	// fewCalls is how many calls are repeated at once, in about a millisecond.
	fewCalls = 500
	// callsPerStep bounds the wait of a keystroke that arrives during RecheckStep.
	callsPerStep = 8
)

// recheck is a pass over all recorded calls. A new pass continues where the last one stopped, so that frequent saves
// cannot starve any call.
type recheck struct{ next, left int }

// DiskChanged notes that a file may have changed, or that a file or folder may have appeared or gone.
func (w *Workspace) DiskChanged(path string, createdOrDeleted bool) {
	if document := w.Document(path); document != nil {
		w.refreshFormat(document)
	}
	for _, path := range w.pathsTo(path) {
		if createdOrDeleted && w.reads.was(path, ancestor|linkTarget) {
			w.StartRecheck()
		}
		w.reported[path] = true
		if createdOrDeleted {
			w.reported[filepath.Dir(path)] = true
		}
	}
}

// StartRecheck has every recorded call repeated. In a small workspace the next Refresh does that;
// a large one needs RecheckStep.
func (w *Workspace) StartRecheck() { w.recheck.left = len(w.reads.calls) }

// Rechecking reports whether RecheckStep has work left.
func (w *Workspace) Rechecking() bool { return w.recheck.left > 0 }

// RecheckStep does a short step of a recheck, and reports whether the workspace needs a Refresh.
func (w *Workspace) RecheckStep() bool {
	for step := 0; step < callsPerStep && w.Rechecking(); step++ {
		w.recheck.next = (w.recheck.next + 1) % len(w.reads.calls)
		w.recheck.left--
		w.verify(w.reads.calls[w.recheck.next])
	}
	return w.stale
}

func (w *Workspace) verifyReported() {
	for path := range w.reported {
		w.verify(w.reads.callsOn(path)...)
	}
	clear(w.reported)
	for len(w.reads.calls) <= fewCalls && w.Rechecking() {
		w.RecheckStep()
	}
}

func (w *Workspace) verify(calls ...call) {
	for _, made := range calls {
		if document := w.Document(made.path); document != nil {
			w.refreshFormat(document)
		} else {
			w.stale = w.stale || !w.reads.unchanged(made)
		}
	}
}
