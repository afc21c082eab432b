package review

import (
	"hash/maphash"
	"sync"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
)

// hashingFS keeps a digest of each file that is read, so that thousands of skills need no second reading.
type hashingFS struct {
	source.FS
	seed    maphash.Seed
	digests sync.Map
}

type digest struct {
	hash uint64
	// mayInject is false for a text that cannot hold an injected command.
	mayInject bool
}

func (h *hashingFS) Read(path string, limit int64) (*source.File, error) {
	file, err := h.FS.Read(path, limit)
	if err == nil {
		h.digests.Store(path, digest{maphash.String(h.seed, file.Text), anyof.Substring(file.Text, "!`", "```!")})
	}
	return file, err
}

func (h *hashingFS) digestOf(path string) (found digest, wasRead bool) {
	stored, _ := h.digests.Load(path)
	found, wasRead = stored.(digest)
	return found, wasRead
}

// isUnchanged reports whether both sides have read the same text at the path.
func (r *reviewer) isUnchanged(path string) bool {
	old, wasRead := r.before.fsys.digestOf(path)
	now, _ := r.after.fsys.digestOf(path)
	return wasRead && old == now
}
