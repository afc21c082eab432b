package fix

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"mcplint/lint/source"
)

// leftovers notes the staged files in the folders that are listed. A run that was killed leaves them behind.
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

// lookBeside lists the folders in which the files really lie. The walk may pass over those of a script or a link.
func (l *leftovers) lookBeside(paths []string) {
	listed := map[string]bool{}
	for _, path := range paths {
		if dir := filepath.Dir(source.ResolveLinks(l.FS, path)); !listed[dir] {
			listed[dir] = true
			_, _ = l.ReadDir(dir) // a folder that cannot be listed shows no leftovers
		}
	}
}

// clear removes the leftovers. It takes the lock, because a run that is alive holds that while it has staged files.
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
