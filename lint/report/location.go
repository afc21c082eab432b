package report

import (
	"fmt"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/source"
)

// Location formats a place as path:line:column.
func Location(dir string, place lint.Place) string {
	start, _ := place.Range(source.Characters)
	return fmt.Sprintf("%s:%d:%d", Escape(source.Rel(dir, place.Path())), start.Line, start.Column)
}

// FileLine is a line of a file, or with Line 0 the whole file.
type FileLine struct {
	Path string `json:"path,omitzero"`
	Line int    `json:"line,omitzero"`
}

// LineOf is the line of a span, with a path that is relative to dir. The zero span stands for the whole file.
func LineOf(dir string, file *claude.File, span source.Span) FileLine {
	line := FileLine{Path: source.Rel(dir, file.Path)}
	if !span.IsZero() && file.Source != nil {
		line.Line = file.Source.Position(span.Start, source.Bytes).Line
	}
	return line
}

func (l FileLine) String() string {
	if l.Line == 0 {
		return l.Path
	}
	return fmt.Sprintf("%s:%d", l.Path, l.Line)
}
