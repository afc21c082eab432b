package runner

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// streams are a program's standard input, output and error. os/exec would use pipes, but Claude Code uses sockets on
// Unix.
type streams struct {
	// ours and theirs hold this process's and the child's ends: stdin, stdout, stderr.
	ours, theirs []*os.File
	copying      sync.WaitGroup
}

// attach connects new streams to the command, and copies their output to its original Stdout and Stderr.
func attach(cmd *exec.Cmd) (*streams, error) {
	s := &streams{}
	for _, writer := range []io.Writer{nil, cmd.Stdout, cmd.Stderr} {
		ours, theirs, err := newStream(writer == nil)
		if err != nil {
			closeAll(s.ours)
			closeAll(s.theirs)
			return nil, err
		}
		s.ours, s.theirs = append(s.ours, ours), append(s.theirs, theirs)
		if writer != nil {
			// It ends with the stream, and the writers of this package never fail.
			s.copying.Go(func() { _, _ = io.Copy(writer, ours) })
		}
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.theirs[0], s.theirs[1], s.theirs[2]
	return s, nil
}

// finish reads on until the output ends, but no longer than outputDelay.
func (s *streams) finish() {
	limit := time.AfterFunc(outputDelay, func() { closeAll(s.ours) })
	s.copying.Wait()
	limit.Stop()
	closeAll(s.ours)
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
