package workspace

import (
	"path/filepath"
	"sync"

	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// access is a set of ways in which the analyzer has used a path.
type access uint8

const (
	passed access = 1 << iota // it lies on the way to another
	probed
	read
	listed
)

// recorder is a file system that remembers what was asked of it, so that changes to other files cost nothing.
type recorder struct {
	base source.FS
	lock sync.Mutex
	used map[string]access
}

func (r *recorder) note(path string, how access) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for step := range discover.Ancestors(path) {
		before := r.used[step]
		if r.used[step], how = before|how, passed; before != 0 {
			break
		}
	}
}

// was must not be called while the analyzer runs.
func (r *recorder) was(path string, how access) bool { return r.used[path]&how != 0 }

// dependsOn reports whether the findings can change when the path does, or when it appears or goes.
func (r *recorder) dependsOn(path string, appearedOrWent bool) bool {
	return r.was(path, probed|read) || appearedOrWent && (r.was(path, passed|listed) || r.was(filepath.Dir(path), listed))
}

func (r *recorder) ReadDir(dir string) ([]source.DirEntry, error) {
	r.note(dir, listed)
	return r.base.ReadDir(dir)
}

func (r *recorder) Read(path string, limit int64) (*source.File, error) {
	r.note(path, read)
	return r.base.Read(path, limit)
}

func (r *recorder) Stat(path string) (source.Info, error) {
	r.note(path, probed)
	return r.base.Stat(path)
}

func (r *recorder) RealPath(path string) (string, error) {
	r.note(path, probed)
	resolved, err := r.base.RealPath(path)
	if err == nil {
		r.note(resolved, probed)
	}
	return resolved, err
}
