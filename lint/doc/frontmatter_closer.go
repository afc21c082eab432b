package doc

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// unclosed diagnoses a block that no marker closes.
func (d diagnoser) unclosed(start int) *Flaw {
	end, anyKnown := d.fieldsEnd(start)
	if !anyKnown {
		return nil // a horizontal rule
	}
	edit := d.insertLines(end, marker+d.newline())
	if line := restOfLine(d.text, end); line.End > end && strings.Trim(line.In(d.text), "-.—– ") == "" {
		edit = source.Edit{Span: line, Text: marker}
	}
	fault := SyntaxFault{Span: source.Span{End: len(marker)}, Message: "no --- closes the front matter"}
	fault.Remedy, fault.Repair = "add --- after the last field", []source.Edit{edit}
	return &Flaw{Kind: Unclosed, SyntaxFault: fault, IsGuess: true}
}

// closedEarly diagnoses a block that three dashes within a line have closed. It returns nil if that loses nothing.
func (d diagnoser) closedEarly(block source.Span) *Flaw {
	if d.text[block.End-1] == '\n' {
		return nil
	}
	fieldsEnd, _ := d.fieldsEnd(block.Start)
	next := nextLineStart(d.text, block.End)
	closer := d.closerFrom(next)
	if closer < 0 || !d.setsField(d.text[next:closer]) && !holdsOnlyComments(d.text[min(fieldsEnd, closer):closer]) {
		return nil // the dashes are the closer, or belong to the body
	}
	lineStart := strings.LastIndexByte(d.text[:block.End], '\n') + 1
	if holdsOnlyComments(d.text[lineStart:closer]) || strings.TrimSpace(d.text[lineStart:closer]) == marker {
		return nil // nothing is lost
	}
	fault := SyntaxFault{Message: "three dashes within a line end the front matter", Remedy: "write two dashes"}
	for at := block.End; at < closer; at++ {
		if strings.HasPrefix(d.text[at:], marker) {
			run := source.Span{Start: at, End: ascii.Skip(d.text, at, "-")}
			fault.Repair = append(fault.Repair, source.Edit{Span: run, Text: "--"})
			at = run.End
		}
	}
	fault.Span = fault.Repair[0].Span
	return &Flaw{Kind: ClosedEarly, SyntaxFault: fault, IsGuess: true}
}

// closerFrom finds the next line that is only the marker or a longer rule, or returns -1.
func (d diagnoser) closerFrom(at int) int {
	for line := range strings.Lines(d.text[at:]) {
		if strings.HasPrefix(line, marker) && strings.TrimRight(line, whitespace+"-") == "" {
			return at
		}
		at += len(line)
	}
	return -1
}

// runsIntoBody reports whether a block has no closer of its own, and ends at a rule or table of the body.
func (d diagnoser) runsIntoBody(block source.Span) bool {
	end, anyKnown := d.fieldsEnd(block.Start)
	if !anyKnown || end >= block.End {
		return false
	}
	rest := d.text[end:block.End]
	for line := range strings.Lines(rest) {
		if d.field(line) != nil {
			return false
		}
	}
	return d.text[block.End-1] != '\n' || strings.HasPrefix(strings.TrimSpace(rest), "#")
}
