package fix

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"mcplint/lint/source"
)

// leftovers is a file system that records the temporary files it sees in listings. A killed run leaves those behind.
type leftovers struct {
	source.FS
	mu    sync.Mutex
	paths []string
}

func (l *leftovers) ReadDir(dir string) ([]source.DirEntry, error) {
	entries, err := l.FS.ReadDir(dir)
	prefix, suffix, _ := strings.Cut(stagedPattern, "*")
	for _, entry := range entries {
		if entry.Type.IsRegular() && strings.HasPrefix(entry.Name, prefix) && strings.HasSuffix(entry.Name, suffix) {
			l.mu.Lock()
			l.paths = append(l.paths, filepath.Join(dir, entry.Name))
			l.mu.Unlock()
		}
	}
	return entries, err
}

// scanFoldersOf lists the real folders of the paths, since the walk may skip the folder of a script or of a link's
// target.
func (l *leftovers) scanFoldersOf(paths []string) {
	for _, dir := range realFolders(l.FS, paths) {
		_, _ = l.ReadDir(dir) // a folder that cannot be listed shows no leftovers
	}
}

// clear deletes the leftovers. It takes the lock first, so that it cannot delete the temporary files of a live run.
func (l *leftovers) clear(ctx context.Context) {
	unlock, err := diskStore{}.lock(ctx, l.paths)
	if err != nil {
		return
	}
	defer unlock()
	for _, path := range l.paths {
		if os.Remove(path) == nil {
			removeIfEmpty(filepath.Dir(path))
		}
	}
	l.paths = nil
}
