//go:build unix

package runner

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// tree is a process group. It is a session too, so that a program can neither read the terminal nor get its Ctrl-C.
type tree struct{ group int }

// running counts the trees. An orphan does not say which one it came from, so orphans end with the last tree.
var running struct {
	sync.Mutex
	trees int
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	running.Lock()
	defer running.Unlock()
	adoptOrphans()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	running.trees++
	return &tree{group: cmd.Process.Pid}, nil
}

func (t *tree) terminate() { t.signal(syscall.SIGTERM) }

func (t *tree) kill() { t.signal(syscall.SIGKILL) }

// signal ignores errors: they mean that the group is gone, or belongs to another user.
func (t *tree) signal(signal syscall.Signal) { _ = syscall.Kill(-t.group, signal) }

func (t *tree) release() {
	running.Lock()
	defer running.Unlock()
	running.trees--
	if running.trees == 0 {
		endOrphans()
	}
}

// ShellCommand runs a line in the system's shell.
func ShellCommand(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// newStream makes a pair of sockets, as Claude Code does. On Linux a program cannot open those as /dev/stdin.
func newStream(bool) (ours, theirs *os.File, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	// Without this, closing our end would not interrupt a blocked read or write. It cannot fail on a new socket.
	_ = syscall.SetNonblock(ends[0], true)
	return os.NewFile(uintptr(ends[0]), "stream"), os.NewFile(uintptr(ends[1]), "stream"), nil
}
