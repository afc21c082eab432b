package assist

import (
	"slices"
	"strconv"
	"strings"
)

// Snippet is text to insert, with tab stops. Until indentWith is called, a tab character means one level of
// indentation.
type Snippet []Piece

// Piece is literal text or, if Stop is set, a tab stop. A stop with empty Text is one that completion can fill.
type Piece struct {
	Text string
	Stop bool
}

func (s *Snippet) text(text string) { *s = append(*s, Piece{Text: text}) }

func (s *Snippet) tabStop(before, placeholder, after string) {
	*s = append(*s, Piece{Text: before}, Piece{Text: placeholder, Stop: true}, Piece{Text: after})
}

// wrap wraps the snippet in two texts. If before ends in an indented newline, the snippet's lines are indented too.
func (s Snippet) wrap(before, after string) Snippet {
	wrapped := slices.Concat(Snippet{{Text: before}}, s, Snippet{{Text: after}})
	for i := 1; i <= len(s) && strings.HasSuffix(before, "\n\t"); i++ {
		wrapped[i].Text = strings.ReplaceAll(wrapped[i].Text, "\n", "\n\t")
	}
	return wrapped
}

func (s Snippet) indentWith(unit string) {
	for i := range s {
		s[i].Text = strings.ReplaceAll(s[i].Text, "\t", unit)
	}
}

// ContinuesCompletion reports whether the editor should open completion again at the first tab stop.
func (s Snippet) ContinuesCompletion() bool {
	first := slices.IndexFunc(s, func(piece Piece) bool { return piece.Stop })
	return first >= 0 && s[first].Text == ""
}

// HasStops reports whether there is anything to fill in.
func (s Snippet) HasStops() bool {
	return slices.ContainsFunc(s, func(piece Piece) bool { return piece.Stop })
}

// Plain is the text without its stops.
func (s Snippet) Plain() string {
	var out strings.Builder
	for _, piece := range s {
		out.WriteString(piece.Text)
	}
	return out.String()
}

// TextMate writes the snippet in the syntax that editors share.
func (s Snippet) TextMate() string {
	var out strings.Builder
	stops := 0
	escape := func(text string) string { return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "$", `\$`) }
	for _, piece := range s {
		if !piece.Stop {
			out.WriteString(escape(piece.Text))
			continue
		}
		stops++
		if piece.Text == "" {
			out.WriteString("$" + strconv.Itoa(stops))
		} else {
			out.WriteString("${" + strconv.Itoa(stops) + ":" + strings.ReplaceAll(escape(piece.Text), "}", `\}`) + "}")
		}
	}
	return out.String()
}
