package report

import (
	"fmt"
	"mcplint/lint"
	"mcplint/lint/source"
)

// Location words a place as path:line:column, for a terminal.
func Location(dir string, place lint.Place) string {
	start, _ := place.Range(source.Characters)
	return fmt.Sprintf("%s:%d:%d", Escape(source.Rel(dir, place.Path())), start.Line, start.Column)
}

// FileLine is a line of a file, or with Line 0 the whole file.
type FileLine struct {
	Path string `json:"path,omitzero"`
	Line int    `json:"line,omitzero"`
}

// LineOf is the first line of a place, with a path that is relative to dir.
func LineOf(dir string, place lint.Place) FileLine {
	start, _ := place.Range(source.Bytes)
	return FileLine{source.Rel(dir, place.Path()), start.Line}
}

func (l FileLine) String() string {
	if l.Line == 0 {
		return l.Path
	}
	return fmt.Sprintf("%s:%d", l.Path, l.Line)
}
