package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"mcplint/lint/source"
)

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	if path := pathOf(params.TextDocument.URI); path != "" {
		s.workspace.Open(path, params.TextDocument.Text, params.TextDocument.Version)
		s.published.touch(path)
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
	s.published.touch(buffer.Path)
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

// recheckUnwatched compares the disk with what was read, where nobody tells the server of changes.
func (s *server) recheckUnwatched(path string) {
	if !s.editor.watches || !s.workspace.InFolders(path) {
		s.workspace.StartRecheck()
	}
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if path := pathOf(params.TextDocument.URI); s.workspace.Document(path) != nil {
		s.workspace.Close(path)
		s.published.touch(path)
	}
	return nil
}
