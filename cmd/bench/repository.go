package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// repository writes the files of a workload. It keeps the first error, and then writes nothing more.
type repository struct {
	dir    string
	random *rand.Rand
	err    error
}

type (
	object = map[string]any
	list   = []any
)

// generate writes the same files for the same input and seed.
func generate(dir string, in input, seed uint64) error {
	r := &repository{dir: dir, random: rand.New(rand.NewPCG(seed, 0))}
	r.write(".git/HEAD", "ref: refs/heads/main\n")
	r.write(".gitignore", "node_modules/\n/build\n*.tmp\ncoverage/\n")
	in.kind.write(r, in.size)
	return r.err
}

func (r *repository) write(path, text string) { r.writeMode(path, text, 0o666) }

func (r *repository) writeMode(path, text string, mode fs.FileMode) {
	path = filepath.Join(r.dir, path)
	if r.err == nil {
		r.err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if r.err == nil {
		r.err = os.WriteFile(path, []byte(text), mode)
	}
}

func (r *repository) writeJSON(path string, value object) {
	// Maps and lists of strings and numbers always marshal.
	text, _ := json.MarshalIndent(value, "", "  ")
	r.write(path, string(text)+"\n")
}

// commit records all that has been written so far, whatever the user's own settings for git are.
func (r *repository) commit() {
	for _, args := range [][]string{
		{"init"}, {"add", "."}, {"-c", "user.name=bench", "-c", "user.email=", "-c", "gc.auto=0", "commit",
			"-m", "Base"},
	} {
		if r.err != nil {
			return
		}
		git := exec.Command("git", args...)
		git.Dir, git.Env = r.dir, []string{"GIT_CONFIG_NOSYSTEM=1"}
		if output, err := git.CombinedOutput(); err != nil {
			r.err = fmt.Errorf("git: %w\n%s", err, output)
		}
	}
}

var words = []string{
	"account", "archive", "bundle", "change", "client", "commit", "config", "export", "format", "invoice", "layout",
	"merge", "naïve", "package", "queue", "request", "router", "upload", "worker", "a", "for", "in", "if", "then",
	"the", "until", "with",
}

func (r *repository) pick(choices ...string) string { return choices[r.random.IntN(len(choices))] }

func (r *repository) word() string { return r.pick(words...) }

func (r *repository) between(least, most int) int { return least + r.random.IntN(most-least+1) }

func (r *repository) sentence(length int) string {
	var text strings.Builder
	text.WriteString(r.pick("Check", "Update", "Describe", "Prepare"))
	for range length - 1 {
		text.WriteString(" " + r.word())
	}
	return text.String() + "."
}
