package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// everything is watched, because any file can be a hook's script or an import.
const everything = "**/*"

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.log(protocol.MessageTypeInfo, s.introduction())
	if !s.editor.watches {
		return nil
	}
	watchers, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern(everything)}},
	})
	if err != nil {
		return err
	}
	registration := protocol.RegistrationParams{Registrations: []protocol.Registration{
		{ID: name, Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: watchers},
	}}
	go func() {
		if err := s.client.RegisterCapability(s.ctx, &registration); err != nil {
			s.logError("the editor does not watch files: " + err.Error())
		}
	}()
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
