package hookrun

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"mcplint/lint/machine"
)

// sampleTranscript is one turn, for the hooks that read the session's transcript.
const sampleTranscript = `{"type":"user","message":{"role":"user","content":"Fix the failing test."}}
{"type":"assistant","message":{"role":"assistant","content":[{"type":"text","text":"The change is made."}]}}
`

// workspace is a temporary folder that replaces the files of a real session. Each scenario gets a new one with a new
// session ID, since hooks keep state by that ID.
type workspace struct {
	machine.HookContext
	dir, transcript string
}

func newWorkspace() (*workspace, error) {
	dir, err := os.MkdirTemp("", "mcplint-test-")
	if err != nil {
		return nil, err
	}
	var id [16]byte
	_, _ = rand.Read(id[:]) // It never fails.
	space := &workspace{dir: dir, transcript: filepath.Join(dir, "transcript.jsonl"), HookContext: machine.HookContext{
		SessionID: fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]),
		EnvFile:   filepath.Join(dir, "env.sh"), PluginData: filepath.Join(dir, "data"),
	}}
	err = errors.Join(os.WriteFile(space.transcript, []byte(sampleTranscript), 0o600),
		os.Mkdir(space.PluginData, 0o700))
	if err != nil {
		space.remove()
		return nil, err
	}
	return space, nil
}

// remove deletes the folder. What a hook has made undeletable is left to the system's cleanup.
func (w *workspace) remove() { _ = os.RemoveAll(w.dir) }
