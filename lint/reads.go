package lint

import (
	"sync"

	"mcplint/lint/source"
)

// readSet holds the paths of the files whose text checks have read by themselves.
type readSet struct{ paths sync.Map }

func (r *readSet) has(path string) bool {
	_, found := r.paths.Load(path)
	return found
}

// recordingFS adds each file that is read to a set.
type recordingFS struct {
	source.FS
	read *readSet
}

func (r recordingFS) Read(path string, limit int64) (*source.File, error) {
	file, err := r.FS.Read(path, limit)
	if err == nil {
		r.read.paths.Store(path, nil)
	}
	return file, err
}
