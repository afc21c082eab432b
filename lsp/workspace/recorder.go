package workspace

import (
	"hash/maphash"
	"slices"
	"sync"

	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// access is a set of ways in which the analyzer has used a path.
type access uint8

const (
	statted access = 1 << iota
	resolved
	read
	listed
	ancestor   // it lies on the way to another
	linkTarget // a link leads to it
)

// call is one call to the file system.
type call struct {
	path string
	how  access
}

// result is the hash of what a call gave.
type result struct {
	hash uint64
	// limit is the size that a Read allowed.
	limit int64
	// changed is set once the same call has given something else.
	changed bool
}

// recorder is a file system that records each call and a hash of its result. A change to a file that was never used
// then costs nothing, and repeating the calls shows whether a new walk is needed. Only its FS methods are safe for
// concurrent use.
type recorder struct {
	base source.FS
	seed maphash.Seed
	// paused lets calls pass unrecorded.
	paused bool

	mu      sync.Mutex
	used    map[string]access
	results map[call]result
	calls   []call
	// links holds the paths that lead through a link, by their target.
	links map[string][]string
}

func newRecorder(base source.FS) *recorder {
	return &recorder{
		base: base, seed: maphash.MakeSeed(),
		used: map[string]access{}, results: map[call]result{}, links: map[string][]string{},
	}
}

func (r *recorder) was(path string, how access) bool { return r.used[path]&how != 0 }

// callsOn lists the calls that were made on a path.
func (r *recorder) callsOn(path string) (calls []call) {
	for _, how := range [...]access{statted, resolved, read, listed} {
		if r.was(path, how) {
			calls = append(calls, call{path, how})
		}
	}
	return calls
}

// unchanged repeats a call, and reports whether its result has never changed.
func (r *recorder) unchanged(made call) bool {
	// The recorded result covers the error.
	switch made.how {
	case statted:
		_, _ = r.Stat(made.path)
	case resolved:
		_, _ = r.RealPath(made.path)
	case read:
		_, _ = r.Read(made.path, r.results[made].limit)
	default:
		_, _ = r.ReadDir(made.path)
	}
	return !r.results[made].changed
}

// reset makes the current state of a path the reference for later comparisons.
func (r *recorder) reset(path string) {
	for _, made := range r.callsOn(path) {
		r.unchanged(made)
		current := r.results[made]
		current.changed = false
		r.results[made] = current
	}
}

func (r *recorder) record(made call, given result, err error) {
	if r.paused {
		return
	}
	if err != nil {
		given.hash = maphash.String(r.seed, err.Error())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if before, known := r.results[made]; known {
		given.changed = before.changed || before.hash != given.hash
	} else {
		r.calls = append(r.calls, made)
		r.mark(made.path, made.how)
	}
	r.results[made] = given
}

func (r *recorder) mark(path string, how access) {
	for step := range discover.Ancestors(path) {
		before := r.used[step]
		r.used[step] |= how
		how = ancestor
		if before&ancestor != 0 {
			break
		}
	}
}

func (r *recorder) ReadDir(dir string) ([]source.DirEntry, error) {
	entries, err := r.base.ReadDir(dir)
	var given result
	for _, entry := range entries {
		// A sum, because the entries come in no order.
		given.hash += maphash.Comparable(r.seed, entry)
	}
	r.record(call{dir, listed}, given, err)
	return entries, err
}

func (r *recorder) Read(path string, limit int64) (*source.File, error) {
	file, err := r.base.Read(path, limit)
	given := result{limit: limit}
	if err == nil {
		given.hash = maphash.String(r.seed, file.Text) + maphash.Comparable(r.seed, formatOf(file))
	}
	r.record(call{path, read}, given, err)
	return file, err
}

func (r *recorder) Stat(path string) (source.Info, error) {
	info, err := r.base.Stat(path)
	var given result
	// A folder's size and permissions mean nothing to the analyzer.
	if !info.Mode.IsDir() {
		given.hash = maphash.Comparable(r.seed, info)
	}
	r.record(call{path, statted}, given, err)
	return info, err
}

func (r *recorder) RealPath(path string) (string, error) {
	target, err := r.base.RealPath(path)
	r.record(call{path, resolved}, result{hash: maphash.String(r.seed, target)}, err)
	if err == nil && target != path && !r.paused {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.mark(target, linkTarget)
		if !slices.Contains(r.links[target], path) {
			r.links[target] = append(r.links[target], path)
		}
	}
	return target, err
}
