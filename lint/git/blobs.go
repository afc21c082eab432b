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

// blobReader reads file contents from one `git cat-file --batch` process, which starts on first use.
type blobReader struct {
	mu      sync.Mutex
	command *exec.Cmd
	stdin   io.WriteCloser
	stdout  *bufio.Reader
	// err is the first failure. After it, the process's output can no longer be trusted.
	err error
}

func newBlobReader(ctx context.Context, repo Repository) *blobReader {
	return &blobReader{command: repo.command(ctx, "cat-file", "--batch")}
}

func (b *blobReader) start() (err error) {
	if b.stdin, err = b.command.StdinPipe(); err != nil {
		return err
	}
	answers, err := b.command.StdoutPipe()
	if err != nil {
		return err
	}
	b.stdout = bufio.NewReader(answers)
	return b.command.Start()
}

func (b *blobReader) read(id string, limit int64) (data []byte, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.stdin == nil && b.err == nil {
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

// exchange requests one blob, and returns nil if it exceeds the limit. Git answers "ID blob SIZE", a newline, the
// content and a newline.
func (b *blobReader) exchange(id string, limit int64) ([]byte, error) {
	if _, err := io.WriteString(b.stdin, id+"\n"); err != nil {
		return nil, err
	}
	header, _ := b.stdout.ReadString('\n') // what is cut short has no size
	size, err := strconv.ParseInt(strings.TrimSpace(strings.TrimPrefix(header, id+" blob ")), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("git lacks the object %s; in a partial clone, `git diff BASE` fetches what is needed",
			id)
	}
	if size > limit {
		_, err = io.CopyN(io.Discard, b.stdout, size+1)
		return nil, err
	}
	data := make([]byte, size+1)
	_, err = io.ReadFull(b.stdout, data)
	return data[:size], err
}

// close ends the process, and returns the first failure.
func (b *blobReader) close() error {
	if b.command.Process != nil {
		_ = b.stdin.Close()
		_ = b.command.Process.Kill() // it may be in the middle of an answer
		_ = b.command.Wait()
	}
	return b.err
}

// isBlob reports whether data hashes to that object ID.
func isBlob(data []byte, id string) bool {
	hash := sha1.New()
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil)) == id
}
