package workspace

import (
	"hash/maphash"
	"sync"

	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// access is a set of ways in which the analyzer has used a path.
type access uint8

const (
	probed access = 1 << iota
	resolved
	read
	listed
	passed // it lies on the way to another
	linked // a link leads to it
)

// question is one call to the file system.
type question struct {
	path string
	how  access
}

// answer is the hash of what a call gave.
type answer struct {
	hash uint64
	// limit is the size that a Read allowed.
	limit int64
	// changed is set once the same call has given something else.
	changed bool
}

// recorder is a file system that remembers what it was asked and what it said. So a change to another file costs
// nothing, and asking again tells whether a walk is needed. Only its FS methods are safe for concurrent use.
type recorder struct {
	base source.FS
	seed maphash.Seed

	lock    sync.Mutex
	used    map[string]access
	answers map[question]answer
	asked   []question
}

func newRecorder(base source.FS) *recorder {
	return &recorder{base: base, seed: maphash.MakeSeed(), used: map[string]access{}, answers: map[question]answer{}}
}

func (r *recorder) was(path string, how access) bool { return r.used[path]&how != 0 }

// questionsOn lists the calls that were made on a path.
func (r *recorder) questionsOn(path string) (questions []question) {
	for _, how := range [...]access{probed, resolved, read, listed} {
		if r.was(path, how) {
			questions = append(questions, question{path, how})
		}
	}
	return questions
}

// holds makes a call again, and reports whether it has always given the same.
func (r *recorder) holds(asked question) bool {
	// The recorded answer covers the error.
	switch asked.how {
	case probed:
		_, _ = r.Stat(asked.path)
	case resolved:
		_, _ = r.RealPath(asked.path)
	case read:
		_, _ = r.Read(asked.path, r.answers[asked].limit)
	default:
		_, _ = r.ReadDir(asked.path)
	}
	return !r.answers[asked].changed
}

// accept takes what a path is now for what it has always been.
func (r *recorder) accept(path string) {
	for _, asked := range r.questionsOn(path) {
		r.holds(asked)
		current := r.answers[asked]
		current.changed = false
		r.answers[asked] = current
	}
}

func (r *recorder) note(asked question, given answer, err error) {
	if err != nil {
		given.hash = maphash.String(r.seed, err.Error())
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if before, known := r.answers[asked]; known {
		given.changed = before.changed || before.hash != given.hash
	} else {
		r.asked = append(r.asked, asked)
		r.mark(asked.path, asked.how)
	}
	r.answers[asked] = given
}

func (r *recorder) mark(path string, how access) {
	for step := range discover.Ancestors(path) {
		before := r.used[step]
		if r.used[step], how = before|how, passed; before&passed != 0 {
			break
		}
	}
}

func (r *recorder) ReadDir(dir string) ([]source.DirEntry, error) {
	entries, err := r.base.ReadDir(dir)
	var given answer
	for _, entry := range entries {
		// A sum, because the entries come in no order.
		given.hash += maphash.Comparable(r.seed, entry)
	}
	r.note(question{dir, listed}, given, err)
	return entries, err
}

func (r *recorder) Read(path string, limit int64) (*source.File, error) {
	file, err := r.base.Read(path, limit)
	given := answer{limit: limit}
	if err == nil {
		given.hash = maphash.String(r.seed, file.Text) + maphash.Comparable(r.seed, formatOf(file))
	}
	r.note(question{path, read}, given, err)
	return file, err
}

func (r *recorder) Stat(path string) (source.Info, error) {
	info, err := r.base.Stat(path)
	var given answer
	// A folder's size and permissions mean nothing to the analyzer.
	if !info.Mode.IsDir() {
		given.hash = maphash.Comparable(r.seed, info)
	}
	r.note(question{path, probed}, given, err)
	return info, err
}

func (r *recorder) RealPath(path string) (string, error) {
	target, err := r.base.RealPath(path)
	r.note(question{path, resolved}, answer{hash: maphash.String(r.seed, target)}, err)
	if err == nil && target != path {
		r.lock.Lock()
		defer r.lock.Unlock()
		r.mark(target, linked)
	}
	return target, err
}
