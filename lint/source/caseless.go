package source

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// Caseless wraps a case-sensitive file system so that it finds names in any case, as those of macOS and Windows do.
func Caseless(fsys FS) FS { return caseless{fsys} }

type caseless struct{ base FS }

func (c caseless) ReadDir(dir string) ([]DirEntry, error) { return c.base.ReadDir(c.actualCase(dir)) }
func (c caseless) Read(path string, limit int64) (*File, error) {
	return c.base.Read(c.actualCase(path), limit)
}
func (c caseless) Stat(path string) (Info, error)       { return c.base.Stat(c.actualCase(path)) }
func (c caseless) RealPath(path string) (string, error) { return c.base.RealPath(c.actualCase(path)) }

// actualCase returns a path in the case that it has on disk, as far as it exists.
func (c caseless) actualCase(path string) string {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if _, err := c.base.Stat(path); !errors.Is(err, fs.ErrNotExist) || dir == path {
		return path
	}
	dir = c.actualCase(dir)
	entries, _ := c.base.ReadDir(dir)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name, name) {
			return filepath.Join(dir, entry.Name)
		}
	}
	return filepath.Join(dir, name)
}
