package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// allFiles is watched, because any file can be a hook's script or an import.
const allFiles = "**/*"

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range params.Changes {
		s.workspace.DiskChanged(pathOf(change.URI), change.Type != protocol.FileChangeTypeChanged)
	}
	return nil
}

func (s *server) DidCreateFiles(_ context.Context, params *protocol.CreateFilesParams) error {
	for _, file := range params.Files {
		s.createdOrDeleted(file.URI)
	}
	return nil
}

func (s *server) DidRenameFiles(_ context.Context, params *protocol.RenameFilesParams) error {
	for _, file := range params.Files {
		s.createdOrDeleted(file.OldURI)
		s.createdOrDeleted(file.NewURI)
	}
	return nil
}

func (s *server) DidDeleteFiles(_ context.Context, params *protocol.DeleteFilesParams) error {
	for _, file := range params.Files {
		s.createdOrDeleted(file.URI)
	}
	return nil
}

func (s *server) createdOrDeleted(address string) {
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
