package review

import (
	"path/filepath"

	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// remappedFS is the disk, with the content of folder shown at the path at.
type remappedFS struct {
	at, folder string
	named      *discover.Targets
}

func (m remappedFS) onDisk(path string) string {
	if !source.Within(m.at, path) || path == filepath.Join(m.at, ".git") {
		return path
	}
	moved := m.folder + path[len(m.at):]
	if m.named.Covers(path) && !source.Exists(source.Disk{}, moved) {
		return path
	}
	return moved
}

func (m remappedFS) ReadDir(dir string) ([]source.DirEntry, error) {
	return source.Disk{}.ReadDir(m.onDisk(dir))
}

func (m remappedFS) Stat(path string) (source.Info, error) { return source.Disk{}.Stat(m.onDisk(path)) }

func (m remappedFS) Read(path string, limit int64) (*source.File, error) {
	file, err := source.Disk{}.Read(m.onDisk(path), limit)
	if err == nil {
		file.Path = path
	}
	return file, err
}

func (m remappedFS) RealPath(path string) (string, error) {
	resolved, err := source.Disk{}.RealPath(m.onDisk(path))
	if source.Within(m.at, path) && source.Within(m.folder, resolved) {
		return m.at + resolved[len(m.folder):], err
	}
	return resolved, err
}
