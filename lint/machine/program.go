package machine

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/doc"
)

var (
	errNotOnPath     = errors.New("is not on PATH")
	errMissing       = errors.New("does not exist")
	errNotExecutable = errors.New("is not executable")
)

// Program finds the file that the command names, through the server's own PATH and from its own folder.
func (l *Launch) Program() (string, error) {
	path, err := findProgram(l.Command, l.Dir, l.Env)
	if err != nil {
		return "", fmt.Errorf("%s %w", doc.Quote(l.Hide(l.Command)), err)
	}
	return path, nil
}

// findProgram is not exec.LookPath, which knows only the PATH and the folder of this process.
func findProgram(command, dir string, env Environment) (string, error) {
	if !isBare(command) {
		return runnable(absolute(dir, command), env)
	}
	failure := errNotOnPath
	for _, folder := range filepath.SplitList(env.Get("PATH")) {
		path, err := runnable(filepath.Join(absolute(dir, folder), command), env)
		if err == nil {
			return path, nil
		}
		if errors.Is(err, errNotExecutable) {
			failure = err
		}
	}
	return "", failure
}

func isBare(command string) bool { return !strings.Contains(filepath.ToSlash(command), "/") }

// absolute is source.Absolute, but leaves an absolute path as written: a ".." in it may follow a link.
func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// runnable checks a path, which on Windows may leave out an extension of PATHEXT.
func runnable(path string, env Environment) (string, error) {
	endings := []string{""}
	if onWindows {
		known := filepath.SplitList(strings.ToLower(cmp.Or(env.Get("PATHEXT"), ".com;.exe;.bat;.cmd")))
		if !slices.Contains(known, strings.ToLower(filepath.Ext(path))) {
			endings = known
		}
	}
	for _, ending := range endings {
		info, err := disk.Stat(path + ending)
		switch {
		case err != nil:
		case info.Mode.IsDir(), !onWindows && info.Mode&0o111 == 0:
			return "", errNotExecutable
		default:
			return path + ending, nil
		}
	}
	return "", errMissing
}
