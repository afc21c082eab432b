package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/fix"
	"mcplint/lint/probe"
	"mcplint/lint/report"
	"mcplint/lint/source"
)

// checkSavePath validates --save before any server is started.
func (a *app) checkSavePath(path string, servers int) error {
	switch {
	case path == "", source.IsDir(source.Disk{}, a.absolute(path)):
		return nil
	case !strings.HasSuffix(path, discover.ToolListSuffix):
		return fmt.Errorf("--save %s: give a folder, or a file whose name ends in %s", path, discover.ToolListSuffix)
	case servers > 1:
		return fmt.Errorf("--save %s: a file holds one server; name that server, or give a folder", path)
	}
	return nil
}

// saveAnswers implements --save. If a server failed, its old file stays.
func (a *app) saveAnswers(target string, outcomes []*probe.Outcome) error {
	if target == "" {
		return nil
	}
	var errs []error
	for _, outcome := range outcomes {
		path := a.absolute(target)
		if source.IsDir(source.Disk{}, path) {
			path = filepath.Join(path, outcome.FileName())
		}
		shown := report.Escape(source.Rel(a.dir, path))
		if text, ok := outcome.Saved(); !ok {
			fmt.Fprintf(a.stderr, "did not save %s: the server gave no list of tools\n", shown)
		} else if err := saveAnswer(path, text); err != nil {
			errs = append(errs, fmt.Errorf("--save %s: %w", shown, source.Cause(err)))
		} else {
			fmt.Fprintf(a.stderr, "saved %s\n", shown)
		}
	}
	return errors.Join(errs...)
}

// saveAnswer refuses to write through a symlink, because the repository controls both the file's name and the link.
func saveAnswer(path, text string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode().Type()&fs.ModeSymlink != 0 {
		return errors.New("it is a link")
	}
	return fix.WriteFile(path, text)
}
