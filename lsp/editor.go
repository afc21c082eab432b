package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"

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
