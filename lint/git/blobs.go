package git

import (
	"bufio"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"mcplint/lint/source"
)

// blobs reads the content of files from one git process, which starts when the first is needed.
type blobs struct {
	mu      sync.Mutex
	command *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
	// err is the first failure, after which the process is out of step.
	err error
}

func newBlobs(ctx context.Context, repo Repository) *blobs {
	return &blobs{command: repo.command(ctx, "cat-file", "--batch")}
}

func (b *blobs) start() (err error) {
	if b.ask, err = b.command.StdinPipe(); err != nil {
		return err
	}
	answers, err := b.command.StdoutPipe()
	if err != nil {
		return err
	}
	b.answers = bufio.NewReader(answers)
	return b.command.Start()
}

func (b *blobs) read(id string, limit int64) (data []byte, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ask == nil && b.err == nil {
		b.err = b.start()
	}
	if b.err == nil {
		data, b.err = b.exchange(id, limit)
	}
	if b.err == nil && data == nil {
		return nil, source.ErrTooLarge
	}
	return data, b.err
}

// exchange gives nil for a blob past the limit. An answer is "ID blob SIZE", a newline, the content and a newline.
func (b *blobs) exchange(id string, limit int64) ([]byte, error) {
	if _, err := io.WriteString(b.ask, id+"\n"); err != nil {
		return nil, err
	}
	header, _ := b.answers.ReadString('\n') // what is cut short has no size
	size, err := strconv.ParseInt(strings.TrimSpace(strings.TrimPrefix(header, id+" blob ")), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("git lacks the object %s; in a partial clone, `git diff BASE` fetches what is needed",
			id)
	}
	if size > limit {
		_, err = io.CopyN(io.Discard, b.answers, size+1)
		return nil, err
	}
	data := make([]byte, size+1)
	_, err = io.ReadFull(b.answers, data)
	return data[:size], err
}

// close ends the process, and returns the first failure.
func (b *blobs) close() error {
	if b.command.Process != nil {
		_ = b.ask.Close()
		_ = b.command.Process.Kill() // it may be in the middle of an answer
		_ = b.command.Wait()
	}
	return b.err
}

// isBlob reports whether git would give the data that id.
func isBlob(data []byte, id string) bool {
	hash := sha1.New()
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil)) == id
}
