package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"mcplint/lsp/assist"
)

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	var found assist.Location
	if query, _ := s.query(&params.TextDocumentPositionParams); query != nil {
		found = query.Definition()
	}
	if found.Path == "" {
		return protocol.LocationSlice{}, nil
	}
	location := protocol.Location{URI: s.uriOf(found.Path)}
	if found.Source != nil {
		location.Range = s.rangeOf(found.Source, found.Span)
	}
	return protocol.LocationSlice{location}, nil
}
