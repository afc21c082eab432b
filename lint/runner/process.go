// Package runner is what probe and test use to run the user's programs. It has the consent prompt's text, processes
// that are stopped with all their children, limits on output, and Claude Code's proxy and TLS settings.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"

	"mcplint/lint/machine"
)

const (
	// outputDelay is how long output is still read after an exit, since a child may keep the streams open.
	// Claude Code gives a hook as long.
	outputDelay = 500 * time.Millisecond
	// exitDelay is how long a process has to exit after its input ends, and again after it is asked to.
	exitDelay = 300 * time.Millisecond
)

// Process is a program with all that it starts.
type Process struct {
	tree  *tree
	Stdin io.WriteCloser
	// Exited is closed once the program itself has ended and its output has been read.
	Exited chan struct{}
}

// Command finds the program of a launch, and gives it its arguments, folder and variables.
func Command(launch *machine.Launch) (*exec.Cmd, error) {
	program, err := launch.Program()
	args := append([]string{program}, launch.Args...)
	return &exec.Cmd{Path: program, Args: args, Dir: launch.Dir, Env: launch.Env.List()}, err
}

// Start starts a program, which the caller must End. The command needs a Stdout and a Stderr.
func Start(cmd *exec.Cmd) (*Process, error) {
	streams, err := attach(cmd)
	if err != nil {
		return nil, err
	}
	tree, err := startTree(cmd)
	closeAll(streams.theirs)
	if err != nil {
		streams.finish()
		return nil, startError(cmd.Path, err)
	}
	p := &Process{tree: tree, Stdin: streams.ours[0], Exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended.
		streams.finish()
		close(p.Exited)
	}()
	return p, nil
}

// startError explains a failed start. The program is known to exist, so "not found" can only refer to its #! line.
func startError(path string, err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the interpreter that %q names is missing, or its #! line ends in CRLF", path)
	case errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("%q has no #! line, or is built for another system", path)
	}
	return fmt.Errorf("%q: %w", path, failure.Err)
}

// End stops the whole tree: gently at first, so that a wrapper such as docker can clean up.
func (p *Process) End() {
	if !p.exitsWithin(exitDelay) {
		p.tree.terminate()
		p.exitsWithin(exitDelay)
	}
	p.tree.kill()
	// A process of another user, as under sudo, may outlast even that.
	p.exitsWithin(exitDelay + outputDelay)
	p.tree.release()
}

func (p *Process) exitsWithin(delay time.Duration) bool {
	select {
	case <-p.Exited:
		return true
	case <-time.After(delay):
		return false
	}
}

// Result is how a program ended, and what it printed.
type Result struct {
	// State is nil if the context ended first.
	State          *os.ProcessState
	Stdout, Stderr string
	// Cut is set if stdout went on past OutputLimit.
	Cut bool
}

// Run runs a program until it exits or the context ends, and leaves none of its processes behind.
func Run(ctx context.Context, cmd *exec.Cmd, input string) (result Result, err error) {
	var stdout, stderr headWriter
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	process, err := Start(cmd)
	if err != nil {
		return result, err
	}
	defer process.End()
	go func() {
		_, _ = io.WriteString(process.Stdin, input) // A program need not read it.
		_ = process.Stdin.Close()
	}()
	select {
	case <-ctx.Done():
	case <-process.Exited:
		result.State = cmd.ProcessState
	}
	result.Stdout, result.Cut = stdout.text()
	result.Stderr, _ = stderr.text()
	return result, nil
}
