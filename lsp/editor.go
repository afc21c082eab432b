package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"

	"mcplint/lint/source"
)

// editor holds the client's capabilities.
type editor struct {
	// unit is the unit of its columns.
	unit source.Unit
	// fileOperations are the operations that it supports besides text edits.
	fileOperations []protocol.ResourceOperationKind

	watches, versionedEdits, disabledActions, snippets, showsFiles bool
	// codeLinks is set if it shows a diagnostic's code as a link.
	codeLinks bool
	// commands are the editor's own commands that the server may invoke.
	commands []string
	// hoverFormats and completionFormats are the kinds of markup that it shows.
	hoverFormats, completionFormats []protocol.MarkupKind
}

func editorOf(params *protocol.InitializeParams) editor {
	var options struct {
		Commands []string `json:"commands"`
	}
	_ = protocol.Unmarshal(params.InitializationOptions, &options) // most editors send none
	can := &params.Capabilities
	space, document := orZero(can.Workspace), orZero(can.TextDocument)
	edits, item := orZero(space.WorkspaceEdit), orZero(orZero(document.Completion).CompletionItem)
	e := editor{
		unit:              source.UTF16Units,
		fileOperations:    edits.ResourceOperations,
		watches:           orZero(orZero(space.DidChangeWatchedFiles).DynamicRegistration),
		versionedEdits:    orZero(edits.DocumentChanges),
		disabledActions:   orZero(orZero(document.CodeAction).DisabledSupport),
		snippets:          orZero(item.SnippetSupport),
		showsFiles:        orZero(orZero(can.Window).ShowDocument).Support,
		codeLinks:         orZero(orZero(document.PublishDiagnostics).CodeDescriptionSupport),
		commands:          options.Commands,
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

func (e *editor) has(command string) bool { return slices.Contains(e.commands, command) }

var encodings = [...]protocol.PositionEncodingKind{
	source.Characters: protocol.PositionEncodingKindUTF32,
	source.UTF16Units: protocol.PositionEncodingKindUTF16,
	source.Bytes:      protocol.PositionEncodingKindUTF8,
}

func orZero[T any](pointer *T) T { return *cmp.Or(pointer, new(T)) }
