package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint/source"
)

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	if path := pathOf(params.TextDocument.URI); path != "" {
		s.workspace.Open(path, params.TextDocument.Text, params.TextDocument.Version)
		s.board.touch(path)
		s.recheckUnwatched(path)
	}
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	document := s.workspace.Document(pathOf(params.TextDocument.URI))
	if document == nil {
		return nil
	}
	buffer := document.Buffer
	for _, change := range params.ContentChanges {
		buffer = &source.File{Path: buffer.Path, Text: s.changed(buffer, change)}
	}
	s.workspace.Edit(buffer, params.TextDocument.Version)
	s.board.touch(buffer.Path)
	return nil
}

func (s *server) changed(buffer *source.File, event protocol.TextDocumentContentChangeEvent) string {
	switch change := event.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		return change.Text
	case *protocol.TextDocumentContentChangePartial:
		start, end := s.offsetIn(buffer, change.Range.Start), s.offsetIn(buffer, change.Range.End)
		return buffer.Text[:min(start, end)] + change.Text + buffer.Text[max(start, end):]
	}
	return buffer.Text
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if path := pathOf(params.TextDocument.URI); path != "" {
		s.workspace.DiskChanged(path, false)
		s.recheckUnwatched(path)
	}
	return nil
}

// recheckUnwatched doubts the disk where nobody tells the server of changes.
func (s *server) recheckUnwatched(path string) {
	if !s.editor.watches || !s.workspace.InFolders(path) {
		s.workspace.Recheck()
	}
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if path := pathOf(params.TextDocument.URI); s.workspace.Document(path) != nil {
		s.workspace.Close(path)
		s.board.touch(path)
	}
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range params.Changes {
		s.workspace.DiskChanged(pathOf(change.URI), change.Type != protocol.FileChangeTypeChanged)
	}
	return nil
}

func (s *server) DidCreateFiles(_ context.Context, params *protocol.CreateFilesParams) error {
	for _, file := range params.Files {
		s.appearedOrWent(file.URI)
	}
	return nil
}

func (s *server) DidRenameFiles(_ context.Context, params *protocol.RenameFilesParams) error {
	for _, file := range params.Files {
		s.appearedOrWent(file.OldURI)
		s.appearedOrWent(file.NewURI)
	}
	return nil
}

func (s *server) DidDeleteFiles(_ context.Context, params *protocol.DeleteFilesParams) error {
	for _, file := range params.Files {
		s.appearedOrWent(file.URI)
	}
	return nil
}

func (s *server) appearedOrWent(address string) {
	s.workspace.DiskChanged(pathOf(uri.URI(address)), true)
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	eachFolder(params.Event.Removed, s.workspace.RemoveFolder)
	eachFolder(params.Event.Added, s.workspace.AddFolder)
	return nil
}

func eachFolder(folders []protocol.WorkspaceFolder, do func(dir string)) {
	for _, folder := range folders {
		if dir := pathOf(folder.URI); dir != "" {
			do(dir)
		}
	}
}
