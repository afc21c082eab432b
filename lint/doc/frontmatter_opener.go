package doc

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// notFirst diagnoses a file that does not start with the marker. It returns nil if no front matter was meant.
func (d diagnoser) notFirst() *Flaw {
	at, fenced := d.leadEnd()
	stray := d.strayStart()
	at += stray
	if !strings.HasPrefix(d.text[at:], marker) {
		return nil
	}
	if flaw := d.carriageReturns(at); flaw != nil {
		return flaw
	}
	opener, start := restOfLine(d.text, at), nextLineStart(d.text, at)
	closer := strings.Index(d.text[start:], "\n"+marker)
	if _, anyKnown := d.fieldsEnd(start); !anyKnown || closer < 0 {
		return nil
	}
	flaw := &Flaw{Kind: NotFirst, SyntaxFault: SyntaxFault{Span: source.Span{End: opener.End}}}
	lead, end := source.Span{End: at}, nextLineStart(d.text, start+closer+1)
	switch {
	case at == 0:
		flaw.Message = "front matter must open with exactly ---, not " + Quote(opener.In(d.text))
		flaw.Remedy, flaw.Repair = "write ---", []source.Edit{{Span: opener, Text: marker}}
		flaw.IsGuess = strings.ContainsAny(opener.In(d.text), "#:")
	case stray > 0:
		flaw.Message = Quote(lead.In(d.text)) + " precedes the front matter"
		flaw.Remedy, flaw.Repair, flaw.IsGuess = "remove it", []source.Edit{{Span: lead}}, true
	case fenced:
		flaw.Message = "the front matter stands in a code fence"
		flaw.Remedy = "remove the fence"
		flaw.Repair = d.unfence(lead, end)
		flaw.IsGuess = true
	case !strings.ContainsAny(lead.In(d.text), "#<"):
		flaw.Message = "white space precedes the front matter"
		flaw.Remedy, flaw.Repair = "remove it", []source.Edit{{Span: lead}}
	default:
		flaw.Message = "a comment or heading precedes the front matter"
		flaw.Remedy = "move it below the front matter"
		flaw.Repair = []source.Edit{{Span: lead}, d.insertLines(end, lead.In(d.text))}
	}
	return flaw
}

// leadEnd skips the blank lines, comments, headings and opening code fence at the start of the text.
func (d diagnoser) leadEnd() (end int, fenced bool) {
	rest := d.text
	for {
		rest = strings.TrimLeft(rest, whitespace+"\ufeff\u200b")
		switch {
		case strings.HasPrefix(rest, "<!--"):
			_, rest, _ = strings.Cut(rest, "-->")
		case strings.HasPrefix(rest, "#"):
			_, rest, _ = strings.Cut(rest, "\n")
		// Below a heading, a fence shows an example.
		case strings.HasPrefix(rest, "```") && len(rest) == len(d.text):
			_, rest, _ = strings.Cut(rest, "\n")
			fenced = true
		default:
			return len(d.text) - len(rest), fenced
		}
	}
}

// strayStart returns the length of a few stray characters before the opening marker, or 0.
func (d diagnoser) strayStart() int {
	const maxStray = 12
	at := strings.Index(d.text[:min(len(d.text), maxStray+len(marker))], marker)
	if lead, _ := d.leadEnd(); at < 0 || lead > 0 || strings.ContainsAny(d.text[:at], ":\n") {
		return 0
	}
	return at
}

// carriageReturns finds front matter whose lines, from the marker at offset on, end in a carriage return alone.
func (d diagnoser) carriageReturns(offset int) *Flaw {
	opener := restOfLine(d.text, offset)
	second, ends := strings.CutPrefix(d.text[opener.End:], "\r")
	if !ends || strings.HasPrefix(second, "\n") || !d.setsField(strings.ReplaceAll(second, "\r", "\n")) {
		return nil
	}
	repaired := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(d.text)
	fault := SyntaxFault{Span: opener,
		Message: "the lines end in a carriage return alone, which hides the front matter"}
	fault.Remedy = "end them in a line feed"
	fault.Repair = []source.Edit{{Span: source.Span{End: len(d.text)}, Text: repaired}}
	return &Flaw{Kind: NotFirst, SyntaxFault: fault}
}

// unfence removes a fence that wraps the front matter alone or the whole file.
func (d diagnoser) unfence(lead source.Span, blockEnd int) []source.Edit {
	fence := ascii.Leading(d.text, "`")
	lastLine := strings.LastIndexByte(strings.TrimRight(d.text, whitespace), '\n') + 1
	for _, at := range []int{blockEnd, lastLine} {
		if strings.TrimSpace(restOfLine(d.text, at).In(d.text)) == fence {
			return []source.Edit{{Span: lead}, {Span: source.Span{Start: at, End: nextLineStart(d.text, at)}}}
		}
	}
	return nil
}
