package doc

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// FlawKind is a way to lose front matter.
type FlawKind uint8

// The kinds of Flaw.
const (
	NotFirst    FlawKind = iota + 1 // the file does not begin with the bare marker
	Unclosed                        // no line closes the block
	ClosedEarly                     // three dashes within a line close it
	Invalid                         // neither pass gives a map
)

// Flaw is the one cause for which Claude loses front matter.
type Flaw struct {
	Kind FlawKind
	SyntaxFault
	// IsGuess marks a Repair that may not be what the author meant.
	IsGuess bool
}

// diagnoser works out what the author of a text meant, where Claude reads something else.
type diagnoser struct {
	text   string
	target *schema.Target
	known  []schema.Field
}

// field returns the known field that a line sets, or nil.
func (d diagnoser) field(line string) *schema.Field {
	return schema.Find(d.known, line[:keyLength(line)])
}

// fieldsEnd returns the end of the lines that look like fields, and whether one of them is a known field.
func (d diagnoser) fieldsEnd(start int) (end int, anyKnown bool) {
	end, at, afterBlank := start, start, false
	for line := range strings.Lines(d.text[start:]) {
		at += len(line)
		known := d.field(line) != nil
		switch {
		case strings.TrimSpace(line) == "":
			afterBlank = true
		case known, leadingSpace(line) != "", !afterBlank && (keyLength(line) > 0 || strings.HasPrefix(line, "- ")):
			end, afterBlank, anyKnown = at, false, anyKnown || known
		case line[0] != '#':
			return end, anyKnown
		}
	}
	return end, anyKnown
}

func (d diagnoser) newline() string { return (&source.File{Text: d.text}).Newline() }

// insertLines adds text after the line that ends at offset, which as the last one may lack its ending.
func (d diagnoser) insertLines(offset int, text string) source.Edit {
	if d.text[offset-1] != '\n' {
		text = d.newline() + text
	}
	return source.Insert(offset, text)
}

// setsField reports whether a line before the first blank one sets a known field.
func (d diagnoser) setsField(text string) bool {
	for line := range strings.Lines(text) {
		if known := d.field(line) != nil; known || strings.TrimSpace(line) == "" {
			return known
		}
	}
	return false
}

func holdsOnlyComments(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}
