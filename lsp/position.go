package lsp

import (
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint"
	"mcplint/lint/source"
)

// pathOf returns "" for what is no file, such as an untitled buffer.
func pathOf(address uri.URI) string {
	text := string(address)
	if rest, isLocal := strings.CutPrefix(text, "file://localhost/"); isLocal {
		text = "file:///" + rest
	}
	parsed, err := uri.Parse(text)
	if err != nil || !parsed.IsFile() || !filepath.IsAbs(parsed.FsPath()) {
		return ""
	}
	// A URI spells a drive in lower case, and the environment's folders in upper case.
	path := filepath.Clean(parsed.FsPath())
	if drive := filepath.VolumeName(path); len(drive) == len("c:") {
		path = strings.ToUpper(drive) + path[len(drive):]
	}
	return path
}

// uriOf returns the URI by which the editor knows a file.
func (s *server) uriOf(path string) uri.URI { return uri.File(s.workspace.EditorPath(path)) }

// offsetIn converts a position to an offset in the editor's buffer, which may start with a BOM.
func (s *server) offsetIn(buffer *source.File, at protocol.Position) int {
	return buffer.Offset(source.Position{Line: int(at.Line) + 1, Column: int(at.Character) + 1}, s.editor.unit)
}

// spanIn is offsetIn for a range, whose ends may be in either order.
func (s *server) spanIn(buffer *source.File, at protocol.Range) source.Span {
	start, end := s.offsetIn(buffer, at.Start), s.offsetIn(buffer, at.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

// offset converts a position to an offset in the analyzer's text, which has no BOM.
func (s *server) offset(file *source.File, at protocol.Position) int {
	at.Character -= min(at.Character, s.bomWidth(file, at.Line))
	return s.offsetIn(file, at)
}

func (s *server) position(file *source.File, at source.Position) protocol.Position {
	line := uint32(at.Line - 1)
	return protocol.Position{Line: line, Character: uint32(at.Column-1) + s.bomWidth(file, line)}
}

func (s *server) bomWidth(file *source.File, line uint32) uint32 {
	if line > 0 || !s.workspace.Document(file.Path).HasBOM() {
		return 0
	}
	return uint32(s.editor.unit.Count(source.ByteOrderMark))
}

func (s *server) rangeOf(file *source.File, span source.Span) protocol.Range {
	return protocol.Range{
		Start: s.position(file, file.Position(span.Start, s.editor.unit)),
		End:   s.position(file, file.Position(span.End, s.editor.unit)),
	}
}

func (s *server) placeRange(place lint.Place) protocol.Range {
	start, end := place.Range(s.editor.unit)
	return protocol.Range{Start: s.position(place.Source, start), End: s.position(place.Source, end)}
}
