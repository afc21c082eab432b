//go:build unix

package runner

import (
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

// signal fails only where nothing is left to end, or nothing that this user may end.
func (t *tree) signal(signal syscall.Signal) { _ = syscall.Kill(-t.group, signal) }

func (t *tree) release() {
	running.Lock()
	defer running.Unlock()
	if running.trees--; running.trees == 0 {
		endOrphans()
	}
}

// ShellCommand runs a line in the system's shell.
func ShellCommand(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }
