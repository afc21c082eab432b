// Package git runs read-only git commands. None of them writes, opens a connection or runs a program that the
// repository configures.
package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
)

// Repository is the root of a work tree. The paths that its methods take and give are absolute.
type Repository string

func (r Repository) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git",
		append([]string{"--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)...)
	command.Dir = string(r)
	// In one of git's hooks, these variables would lead to the hook's repository.
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return anyof.Prefix(variable, "GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_COMMON_DIR=")
	})
	// A partial clone would fetch what it lacks, by whichever program its configuration names.
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none",
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(string(r)))
	return command
}

// errNone is git's exit status 1 without a message, by which it says that there is nothing to print.
var errNone = errors.New("git found nothing")

func (r Repository) run(ctx context.Context, input string, args ...string) (string, error) {
	var output strings.Builder
	err := r.runTo(ctx, &output, input, args...)
	return output.String(), err
}

func (r Repository) runTo(ctx context.Context, output io.Writer, input string, args ...string) error {
	var stderr strings.Builder
	command := r.command(ctx, args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), output, &stderr
	err := command.Run()
	exit, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is needed, but is not on the PATH")
	case !failed:
		return err
	case exit.ExitCode() == 1 && stderr.Len() == 0:
		return errNone
	}
	message, _, _ := strings.Cut(strings.TrimPrefix(stderr.String(), "fatal: "), "\n")
	if strings.Contains(stderr.String(), "safe.directory") { // as in a container
		message += "; if you trust it, run `git config --global --add safe.directory` with that path"
	}
	return fmt.Errorf("git %s: %s", args[0], message)
}

// Ignored maps each of the paths that git ignores to the file whose pattern says so. A path need not exist, and a
// tracked one is never ignored.
func (r Repository) Ignored(ctx context.Context, paths []string) (map[string]string, error) {
	var input strings.Builder
	for _, path := range paths {
		// The dot keeps a name that starts with a colon from being read as a pattern.
		input.WriteString("./" + source.Rel(string(r), path) + "\x00")
	}
	output, err := r.run(ctx, input.String(), "check-ignore", "--stdin", "--verbose", "-z")
	if err != nil && !errors.Is(err, errNone) {
		return nil, err
	}
	ignored := map[string]string{}
	// Each record has the file, the line, the pattern and the path.
	for record := range slices.Chunk(strings.Split(output, "\x00"), 4) {
		if len(record) == 4 && !strings.HasPrefix(record[2], "!") {
			ignored[filepath.Join(string(r), record[3])] = filepath.Join(string(r), record[0])
		}
	}
	return ignored, nil
}

// Tracks reports whether the file is in the index.
func (r Repository) Tracks(ctx context.Context, path string) (bool, error) {
	output, err := r.run(ctx, "", "ls-files", "-z", "--", ":(literal)"+source.Rel(string(r), path))
	return output != "", err
}

// Staged returns the paths that the index has added or changed since a commit, each with whether it is a submodule.
func (r Repository) Staged(ctx context.Context, commit string) (isSubmodule map[string]bool, err error) {
	output, err := r.run(ctx, "", "diff-index", "--cached", "--raw", "-z", "--diff-filter=AMT",
		"--ignore-submodules=none", commit, "--")
	isSubmodule = map[string]bool{}
	// Each record has ":OLD-MODE NEW-MODE ...", and the path.
	for record := range slices.Chunk(strings.Split(output, "\x00"), 2) {
		if len(record) == 2 {
			isSubmodule[filepath.Join(string(r), record[1])] = strings.Fields(record[0])[1] == submoduleMode
		}
	}
	return isSubmodule, err
}
