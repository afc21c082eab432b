package fix

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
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
func (diskStore) lock(ctx context.Context, paths []string) (unlock func(), err error) {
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

// lockedFolders returns the folders to lock, sorted so that two runs cannot deadlock.
func lockedFolders(paths []string) (dirs []string) {
	for _, dir := range realFolders(source.Disk{}, paths) {
		dirs = append(dirs, cmp.Or(discover.RepositoryOf(source.Disk{}, dir), string(filepath.Separator)))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}
