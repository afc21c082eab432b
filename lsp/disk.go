package lsp

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/source"
	"mcplint/lsp/assist"
)

// The protocol cannot express a file's mode, its encoding or its line endings, so for those the server writes itself.

// needsDisk reports whether no workspace edit can make a fix. It accepts nil.
func needsDisk(offered *lint.Fix) bool {
	return offered != nil && slices.ContainsFunc(offered.Changes, func(change lint.Change) bool {
		return change.Op == lint.MakeExecutable || change.Op == lint.Recode || splitsLineEnding(change)
	})
}

// splitsLineEnding reports whether an edit ends between CR and LF, where the protocol has no position.
func splitsLineEnding(change lint.Change) bool {
	return slices.ContainsFunc(change.Edits, func(edit source.Edit) bool {
		return edit.Span.End > 0 && strings.HasPrefix(change.Base.Text[edit.Span.End-1:], "\r\n")
	})
}

func (s *server) fixOnDisk(ctx context.Context, finding *lint.Finding) error {
	if !needsDisk(finding.Fix) {
		return errFindingGone
	}
	err := fix.ApplyOne(ctx, s.workspace.Session, finding)
	for _, change := range finding.Fix.Changes {
		s.workspace.DiskChanged(change.Path, false)
	}
	return err
}

// missingScript returns a starter for the script that the finding's hook lacks. Its Path is "" if there is none.
func (s *server) missingScript(finding *lint.Finding) assist.NewFile {
	file := s.workspace.FileWithText(finding.Path())
	if file == nil || file.Hooks == nil {
		return assist.NewFile{}
	}
	script := assist.At(s.workspace.Project(file.Path), file, finding.Span.Start).MissingScript()
	if s.workspace.Document(script.Path) != nil {
		// Its text is in the editor, and needs only to be saved.
		return assist.NewFile{}
	}
	return script
}

func (s *server) createScriptAction(mark mark) *protocol.CodeAction {
	script := s.missingScript(mark.finding)
	if script.Path == "" {
		return nil
	}
	action := s.newAction(mark, "create "+source.Rel(mark.finding.File.Root.Dir, script.Path))
	action.Command = commandOn(mark.finding, action.Title, createScriptCommand)
	return action
}

func (s *server) createScript(finding *lint.Finding) error {
	script := s.missingScript(finding)
	if script.Path == "" {
		return errFindingGone
	}
	return s.createAndShow(script.Within, script.Path, script.Text, 0o777)
}

// createAndShow creates a file and opens it. It overwrites nothing, and follows no link out of the folder.
func (s *server) createAndShow(folder, path, text string, mode fs.FileMode) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	name := filepath.FromSlash(source.Rel(folder, path))
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	s.workspace.DiskChanged(path, true)
	s.showFile(path)
	return errors.Join(err, file.Close())
}
