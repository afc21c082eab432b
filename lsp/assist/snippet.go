package assist

import (
	"slices"
	"strconv"
	"strings"
)

// Snippet is text to insert, with places where the cursor stops. Until indentWith, a tab in it is one level
// of indentation.
type Snippet []Piece

// Piece is fixed text, or with Stop a place to fill in. A stop has a placeholder unless completion can fill it.
type Piece struct {
	Text string
	Stop bool
}

func (s *Snippet) text(text string) { *s = append(*s, Piece{Text: text}) }

func (s *Snippet) stop(before, placeholder, after string) {
	*s = append(*s, Piece{Text: before}, Piece{Text: placeholder, Stop: true}, Piece{Text: after})
}

// between is the snippet with text around it. If that ends in a new indented line, the snippet's lines move along.
func (s Snippet) between(before, after string) Snippet {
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

// GoesOn reports whether completion has more to offer at the first stop.
func (s Snippet) GoesOn() bool {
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
