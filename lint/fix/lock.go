package fix

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"mcplint/lint/discover"
	"mcplint/lint/source"
)

const (
	lockWait  = time.Minute
	lockRetry = 2 * time.Millisecond
)

// lock keeps other runs from writing to the repositories that hold the paths. Files in no repository share one lock.
// With it, nothing comes between the check that a file is as it was read and its replacement.
func (disk) lock(ctx context.Context, paths []string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	var held []*flock.Flock
	unlock = func() {
		for _, lock := range held {
			_ = lock.Close()
		}
	}
	for _, dir := range lockedFolders(paths) {
		lock := lockOn(dir)
		held = append(held, lock)
		// Some network file systems have no locks. There the check alone must do.
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil && ctx.Err() != nil {
			unlock()
			return nil, errors.New("another run of mcplint is still changing these files")
		}
	}
	return unlock, nil
}

// lockedFolders are in order, so that no two runs wait for each other.
func lockedFolders(paths []string) (dirs []string) {
	seen := map[string]bool{}
	for _, path := range paths {
		for dir := range discover.Ancestors(filepath.Dir(realPlace(source.Disk{}, path))) {
			if seen[dir] {
				break
			}
			seen[dir] = true
			if dir == filepath.Dir(dir) || source.Exists(source.Disk{}, filepath.Join(dir, ".git")) {
				dirs = append(dirs, dir)
				break
			}
		}
	}
	slices.Sort(dirs)
	return dirs
}

// litter notes the staged files in the folders that are listed. A run that was killed leaves them behind.
type litter struct {
	source.FS
	lock  sync.Mutex
	paths []string
}

func (l *litter) ReadDir(dir string) ([]source.DirEntry, error) {
	entries, err := l.FS.ReadDir(dir)
	prefix, suffix, _ := strings.Cut(stagedPattern, "*")
	for _, entry := range entries {
		if entry.Type.IsRegular() && strings.HasPrefix(entry.Name, prefix) && strings.HasSuffix(entry.Name, suffix) {
			l.lock.Lock()
			l.paths = append(l.paths, filepath.Join(dir, entry.Name))
			l.lock.Unlock()
		}
	}
	return entries, err
}

// lookBeside lists the folders in which the files really lie. The walk may pass over those of a script or a link.
func (l *litter) lookBeside(paths []string) {
	listed := map[string]bool{}
	for _, path := range paths {
		if dir := filepath.Dir(realPlace(l.FS, path)); !listed[dir] {
			listed[dir] = true
			_, _ = l.ReadDir(dir) // a folder that cannot be listed shows no litter
		}
	}
}

// clear removes the litter. It takes the lock, because a run that is alive holds that while it has staged files.
func (l *litter) clear(ctx context.Context) {
	unlock, err := disk{}.lock(ctx, l.paths)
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
