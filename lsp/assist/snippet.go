package assist

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/schema"
)

// Snippet is text to insert, with places where the cursor stops. A tab in it is one level of indentation.
type Snippet []Piece

// Piece is fixed text, or with Stop a place to fill in.
type Piece struct {
	Text string
	Stop bool
}

func (s *Snippet) text(text string) { *s = append(*s, Piece{Text: text}) }

func (s *Snippet) stop(before, placeholder, after string) {
	*s = append(*s, Piece{Text: before}, Piece{Text: placeholder, Stop: true}, Piece{Text: after})
}

func (s *Snippet) emptyValue(holds schema.Type) {
	switch holds {
	case schema.String:
		s.stop(`"`, "", `"`)
	case schema.Array:
		s.stop("[", "", "]")
	case schema.Object:
		s.stop("{", "", "}")
	default:
		s.stop("", "", "")
	}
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
	for _, piece := range s {
		if !piece.Stop {
			out.WriteString(strings.ReplaceAll(strings.ReplaceAll(piece.Text, `\`, `\\`), "$", `\$`))
			continue
		}
		if stops++; piece.Text == "" {
			out.WriteString("$" + strconv.Itoa(stops))
		} else {
			out.WriteString("${" + strconv.Itoa(stops) + ":" + piece.Text + "}")
		}
	}
	return out.String()
}
