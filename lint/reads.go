package lint

import (
	"maps"
	"slices"
	"sync"

	"mcplint/lint/source"
)

// readSet records the files that checks have read themselves, such as scripts, and for each the files whose checks read
// it.
type readSet struct {
	mu      sync.Mutex
	readers map[string]map[string]bool
}

func (r *readSet) add(path, reader string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.readers == nil {
		r.readers = map[string]map[string]bool{}
	}
	if r.readers[path] == nil {
		r.readers[path] = map[string]bool{}
	}
	r.readers[path][reader] = true
}

func (r *readSet) readersOf(path string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.readers[path]))
}

// acrossFiles is the reader that stands for the checks across files.
const acrossFiles = ""

// recordingFS adds each file that is read to a set.
type recordingFS struct {
	source.FS
	read   *readSet
	reader string
}

func (r recordingFS) Read(path string, limit int64) (*source.File, error) {
	file, err := r.FS.Read(path, limit)
	if err == nil {
		r.read.add(path, r.reader)
	}
	return file, err
}

// rememberingFS reads each file once, for the checks of one file: its hooks often share a script or a module.
type rememberingFS struct {
	recordingFS
	reads sync.Map
}

type readRequest struct {
	path  string
	limit int64
}

func (r *rememberingFS) Read(path string, limit int64) (*source.File, error) {
	read, _ := r.reads.LoadOrStore(readRequest{path, limit},
		sync.OnceValues(func() (*source.File, error) { return r.recordingFS.Read(path, limit) }))
	return read.(func() (*source.File, error))()
}

// Reads reports whether a check has read the text of a file, such as a hook's script or an import.
func (s *Session) Reads(path string) bool { return len(s.read.readersOf(path)) > 0 }
