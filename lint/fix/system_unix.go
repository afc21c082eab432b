//go:build unix

package fix

import (
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// keepOwner copies the owner of the file at like. That matters when root fixes a user's files, as in a container. For
// other users it fails harmlessly.
func keepOwner(file *os.File, like string) {
	var stat syscall.Stat_t
	if syscall.Stat(like, &stat) == nil {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}

func hasHardLink(path string) bool {
	var stat syscall.Stat_t
	return syscall.Stat(path, &stat) == nil && stat.Nlink > 1
}

// lockOn locks the folder itself, which leaves no file behind and holds between users.
func lockOn(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
