//go:build unix

package fix

import (
	"os"
	"syscall"
)

// keepOwner matters when root fixes a user's files, as in a container. Others may not give files away.
func keepOwner(file *os.File, like string) {
	var stat syscall.Stat_t
	if syscall.Stat(like, &stat) == nil {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
