package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint/source"
	"mcplint/lsp/assist"
)

// place returns nil unless the position is in one of Claude's files.
func (s *server) place(at *protocol.TextDocumentPositionParams) (*assist.Place, *source.File) {
	file := s.workspace.Whole(pathOf(at.TextDocument.URI))
	if file == nil {
		return nil, nil
	}
	return assist.At(s.workspace.Project(file.Path), file, s.offset(file.Source, at.Position)), file.Source
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{}
	place, file := s.place(&params.TextDocumentPositionParams)
	if place == nil {
		return list, nil
	}
	var suggestions []assist.Suggestion
	suggestions, list.IsIncomplete = place.Complete()
	for i := range suggestions {
		list.Items = append(list.Items, s.completionItem(file, &suggestions[i], i))
	}
	return list, nil
}

var completionKinds = [...]protocol.CompletionItemKind{
	assist.Key:      protocol.CompletionItemKindProperty,
	assist.Value:    protocol.CompletionItemKindValue,
	assist.Variable: protocol.CompletionItemKindVariable,
	assist.Template: protocol.CompletionItemKindSnippet,
}

func (s *server) completionItem(file *source.File, suggestion *assist.Suggestion, rank int) protocol.CompletionItem {
	edit := &protocol.TextEdit{Range: s.rangeOf(file, suggestion.Span), NewText: suggestion.Snippet.Plain()}
	item := protocol.CompletionItem{
		Label:      suggestion.Label,
		Kind:       completionKinds[suggestion.Kind],
		FilterText: protocol.NewOptional(suggestion.Filter),
		SortText:   protocol.NewOptional(fmt.Sprintf("%04d", rank)),
		TextEdit:   edit,
	}
	if s.editor.snippets && suggestion.Snippet.HasStops() {
		item.InsertTextFormat, edit.NewText = protocol.InsertTextFormatSnippet, suggestion.Snippet.TextMate()
	} else if suggestion.Kind == assist.Template {
		edit.NewText = indented(edit.NewText, file.LineAt(suggestion.Span.Start).In(file.Text))
	}
	edit.NewText = strings.ReplaceAll(edit.NewText, "\n", file.Newline())
	if suggestion.Detail != "" {
		item.Detail.Set(suggestion.Detail)
	}
	if suggestion.Doc.Plain() != "" {
		item.Documentation = markup(suggestion.Doc, s.editor.completionFormats)
	}
	item.AdditionalTextEdits = s.textEdits(file, suggestion.Also)
	return item
}

// indented lays out a template that starts in the line, as an editor does only for a snippet.
func indented(template, line string) string {
	lead := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if !strings.HasPrefix(lead, "\t") {
		template = strings.ReplaceAll(template, "\t", "  ")
	}
	return strings.ReplaceAll(template, "\n", "\n"+lead)
}

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (hover *protocol.Hover, _ error) {
	if place, file := s.place(&params.TextDocumentPositionParams); place != nil {
		if text, span := place.Hover(); text.Plain() != "" {
			hover = &protocol.Hover{Contents: markup(text, s.editor.hoverFormats), Range: new(s.rangeOf(file, span))}
		}
	}
	return hover, nil
}

func markup(text assist.Text, formats []protocol.MarkupKind) *protocol.MarkupContent {
	if !slices.Contains(formats, protocol.MarkupKindMarkdown) {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text.Plain()}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text.Markdown()}
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	place, _ := s.place(&params.TextDocumentPositionParams)
	if place == nil {
		return protocol.LocationSlice{}, nil
	}
	found := place.Definition()
	if found.Path == "" {
		return protocol.LocationSlice{}, nil
	}
	location := protocol.Location{URI: uri.File(found.Path)}
	if found.Source != nil {
		location.Range = s.rangeOf(found.Source, found.Span)
	}
	return protocol.LocationSlice{location}, nil
}
