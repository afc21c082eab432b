package lsp

import (
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint"
	"mcplint/lint/source"
)

// whyUnavailable says why this editor cannot apply a fix, or returns "".
func (s *server) whyUnavailable(fix *lint.Fix) string {
	onDisk := needsDisk(fix)
	for _, change := range fix.Changes {
		switch {
		case onDisk && change.Op != lint.MakeExecutable && !s.workspace.IsSaved(change.Path):
			return "it changes the file on disk; save " + filepath.Base(change.Path) + " first"
		case !onDisk && change.Op != lint.Edit && !slices.Contains(s.editor.fileOperations, operationOf(change.Op)):
			return "this editor makes, moves and deletes no files for a language server"
		}
	}
	return fix.Declined
}

// saveHiddenFiles returns a command that saves the changed files, if the fix does not touch the visible file. The user
// would not notice that they are unsaved.
func (s *server) saveHiddenFiles(visible string, changes []lint.Change) protocol.Command {
	isVisible := func(change lint.Change) bool { return change.Path == visible }
	if !s.editor.has(saveCommand) || slices.ContainsFunc(changes, isVisible) {
		return protocol.Command{}
	}
	return newCommand("Save", saveCommand, s.savedFiles(changes)...)
}

// savedFiles returns the URIs of the changed files that had no unsaved edits before.
func (s *server) savedFiles(changes []lint.Change) (addresses []string) {
	for _, change := range changes {
		if (change.Op == lint.Edit || change.Op == lint.Create) && s.workspace.IsSaved(change.Path) {
			addresses = append(addresses, string(s.uriOf(change.Path)))
		}
	}
	return addresses
}

func operationOf(op lint.Op) protocol.ResourceOperationKind {
	switch op {
	case lint.Create:
		return protocol.ResourceOperationKindCreate
	case lint.Move:
		return protocol.ResourceOperationKindRename
	case lint.Delete:
		return protocol.ResourceOperationKindDelete
	default:
		return ""
	}
}

func (s *server) workspaceEdit(changes []lint.Change) *protocol.WorkspaceEdit {
	edit := &protocol.WorkspaceEdit{}
	if !s.editor.versionedEdits && len(s.editor.fileOperations) == 0 {
		edit.Changes = map[uri.URI][]protocol.TextEdit{}
		for _, change := range changes {
			edit.Changes[s.uriOf(change.Path)] = s.textEdits(change.Base, change.Edits)
		}
		return edit
	}
	for _, change := range changes {
		edit.DocumentChanges = append(edit.DocumentChanges, s.documentChanges(change)...)
	}
	return edit
}

func (s *server) documentChanges(change lint.Change) []protocol.DocumentChange {
	address, kind := uri.File(change.Path), string(operationOf(change.Op))
	switch change.Op {
	case lint.Create:
		content := s.documentEdit(change.Path, []protocol.TextEdit{{NewText: change.Text}})
		return []protocol.DocumentChange{&protocol.CreateFile{Kind: kind, URI: address}, content}
	case lint.Move:
		return []protocol.DocumentChange{&protocol.RenameFile{Kind: kind, OldURI: address, NewURI: uri.File(change.To)}}
	case lint.Delete:
		return []protocol.DocumentChange{&protocol.DeleteFile{Kind: kind, URI: address}}
	default:
		return []protocol.DocumentChange{s.documentEdit(change.Path, s.textEdits(change.Base, change.Edits))}
	}
}

// documentEdit includes the document's version, so that the editor rejects the edit if the text has changed since.
func (s *server) documentEdit(path string, edits []protocol.TextEdit) *protocol.TextDocumentEdit {
	edit := &protocol.TextDocumentEdit{}
	edit.TextDocument.URI = s.uriOf(path)
	if document := s.workspace.Document(path); document != nil {
		edit.TextDocument.Version = new(document.Version)
	}
	for i := range edits {
		edit.Edits = append(edit.Edits, &edits[i])
	}
	return edit
}

// textEdits are in the order of the text: the protocol wants an insertion before a replacement at the same place.
func (s *server) textEdits(file *source.File, edits []source.Edit) (converted []protocol.TextEdit) {
	byPlace := func(a, b source.Edit) int { return a.Span.Compare(b.Span) }
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), byPlace) {
		converted = append(converted, protocol.TextEdit{Range: s.rangeOf(file, edit.Span), NewText: edit.Text})
	}
	return converted
}
