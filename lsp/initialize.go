package lsp

import (
	"cmp"
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint/source"
)

// editor is what the client can do.
type editor struct {
	// unit is what its columns count.
	unit source.Unit
	// fileOperations lists the changes to files that it makes besides edits.
	fileOperations []protocol.ResourceOperationKind

	watches, versionedEdits, disabledActions, snippets bool
	// hoverFormats and completionFormats are the kinds of markup that it shows.
	hoverFormats, completionFormats []protocol.MarkupKind
}

func editorOf(can *protocol.ClientCapabilities) editor {
	space, document := orZero(can.Workspace), orZero(can.TextDocument)
	edits, item := orZero(space.WorkspaceEdit), orZero(orZero(document.Completion).CompletionItem)
	e := editor{
		unit:              source.UTF16Units,
		fileOperations:    edits.ResourceOperations,
		watches:           orZero(orZero(space.DidChangeWatchedFiles).DynamicRegistration),
		versionedEdits:    orZero(edits.DocumentChanges),
		disabledActions:   orZero(orZero(document.CodeAction).DisabledSupport),
		snippets:          orZero(item.SnippetSupport),
		hoverFormats:      orZero(document.Hover).ContentFormat,
		completionFormats: item.DocumentationFormat,
	}
	// The editor lists its favourite first.
	for _, encoding := range slices.Backward(orZero(can.General).PositionEncodings) {
		if unit := slices.Index(encodings[:], encoding); unit >= 0 {
			e.unit = source.Unit(unit)
		}
	}
	return e
}

var encodings = [...]protocol.PositionEncodingKind{
	source.Characters: protocol.PositionEncodingKindUTF32,
	source.UTF16Units: protocol.PositionEncodingKindUTF16,
	source.Bytes:      protocol.PositionEncodingKindUTF8,
}

func orZero[T any](pointer *T) T { return *cmp.Or(pointer, new(T)) }

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.editor, s.phase = editorOf(&params.Capabilities), serving
	eachFolder(rootsOf(params), s.workspace.AddFolder)
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.version)},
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
		Filters: []protocol.FileOperationFilter{{Pattern: protocol.FileOperationPattern{Glob: everything}}},
	}
	return protocol.ServerCapabilities{
		PositionEncoding: encodings[s.editor.unit],
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
		},
		CodeActionProvider:     &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind}},
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{`"`, "|", "$"}},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{fixOnDisk}},
		HoverProvider:          protocol.Boolean(true),
		DefinitionProvider:     protocol.Boolean(true),
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
			FileOperations:   &protocol.FileOperationOptions{DidCreate: anyFile, DidRename: anyFile, DidDelete: anyFile},
		},
	}
}

// everything is watched, because any file can be a hook's script or an import.
const everything = "**/*"

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error {
	if !s.editor.watches {
		return nil
	}
	watchers, err := protocol.Marshal(&protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern(everything)}},
	})
	if err != nil {
		return err
	}
	registration := protocol.Registration{ID: name, Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: watchers}
	go func() {
		if err := s.client.RegisterCapability(s.life, &protocol.RegistrationParams{Registrations: []protocol.Registration{registration}}); err != nil {
			s.log("the editor does not watch files: " + err.Error())
		}
	}()
	return nil
}
