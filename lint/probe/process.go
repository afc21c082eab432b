package probe

import (
	"os/exec"
	"time"
)

const (
	// pipeDelay is how long output is still read after an exit, since a child may keep the pipes open.
	pipeDelay = 200 * time.Millisecond
	// exitDelay is how long a process has to exit after its input ends, and again after it is asked to.
	exitDelay = 300 * time.Millisecond
)

// process is a program with all that it starts.
type process struct {
	tree *tree
	// exited is closed once the program itself has ended and its output has been read.
	exited chan struct{}
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	cmd.WaitDelay = pipeDelay
	tree, err := startTree(cmd)
	if err != nil {
		return nil, err
	}
	p := &process{tree: tree, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended.
		close(p.exited)
	}()
	return p, nil
}

// end stops the whole tree: gently at first, so that a wrapper such as docker can clean up.
func (p *process) end() {
	if !p.exitsWithin(exitDelay) {
		p.tree.terminate()
		p.exitsWithin(exitDelay)
	}
	p.tree.kill()
	// A process of another user, as under sudo, may outlast even that.
	p.exitsWithin(exitDelay + pipeDelay)
	p.tree.release()
}

func (p *process) exitsWithin(delay time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(delay):
		return false
	}
}
