package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.editor, s.phase = editorOf(params), serving
	eachFolder(rootsOf(params), s.workspace.AddFolder)
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.options.Version)},
		Capabilities: s.capabilities(),
	}, nil
}

//nolint:staticcheck // some editors send only the deprecated fields
func rootsOf(params *protocol.InitializeParams) []protocol.WorkspaceFolder {
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		return folders
	}
	if params.RootURI != nil {
		return []protocol.WorkspaceFolder{{URI: *params.RootURI}}
	}
	if path, _ := params.RootPath.Get(); path != "" {
		return []protocol.WorkspaceFolder{{URI: uri.File(path)}}
	}
	return nil
}

func (s *server) capabilities() protocol.ServerCapabilities {
	anyFile := protocol.FileOperationRegistrationOptions{
		Filters: []protocol.FileOperationFilter{{Pattern: protocol.FileOperationPattern{Glob: allFiles}}},
	}
	return protocol.ServerCapabilities{
		PositionEncoding: encodings[s.editor.unit],
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
		},
		CodeActionProvider: &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind},
		},
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{`"`, "|", "$", "(", "/"}},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: commandNames},
		HoverProvider:          protocol.Boolean(true),
		DefinitionProvider:     protocol.Boolean(true),
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: protocol.Boolean(true),
			},
			FileOperations: &protocol.FileOperationOptions{DidCreate: anyFile, DidRename: anyFile, DidDelete: anyFile},
		},
	}
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	s.log(protocol.MessageTypeInfo, s.banner())
	if !s.editor.watches {
		return nil
	}
	watchers, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern(allFiles)}},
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
