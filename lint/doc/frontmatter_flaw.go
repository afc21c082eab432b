package doc

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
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
	// Guesses marks a Repair that may not be what the author meant.
	Guesses bool
}

// diagnosis looks for what the author of a text meant, where Claude reads something else.
type diagnosis struct {
	text   string
	target *schema.Target
	known  []schema.Field
}

// field returns the known field that a line sets, or nil.
func (d diagnosis) field(line string) *schema.Field {
	return schema.Find(d.known, line[:keyLength(line)])
}

// fieldsEnd passes the lines that look like fields, and reports whether one of those is known.
func (d diagnosis) fieldsEnd(start int) (end int, anyKnown bool) {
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

// closerFrom finds the next line that is only the marker or a longer rule, or returns -1.
func (d diagnosis) closerFrom(at int) int {
	for line := range strings.Lines(d.text[at:]) {
		if strings.HasPrefix(line, marker) && strings.TrimRight(line, whitespace+"-") == "" {
			return at
		}
		at += len(line)
	}
	return -1
}

// leadEnd passes the blank lines, comments, headings and opening code fence at the start of the text.
func (d diagnosis) leadEnd() (end int, fenced bool) {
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

// strayStart is the length of a slip of the keyboard before the opening marker, or 0.
func (d diagnosis) strayStart() int {
	const longestSlip = 12
	at := strings.Index(d.text[:min(len(d.text), longestSlip+len(marker))], marker)
	if lead, _ := d.leadEnd(); at < 0 || lead > 0 || strings.ContainsAny(d.text[:at], ":\n") {
		return 0
	}
	return at
}

func (d diagnosis) notFirst() *Flaw {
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
		flaw.Guesses = strings.ContainsAny(opener.In(d.text), "#:")
	case stray > 0:
		flaw.Message = Quote(lead.In(d.text)) + " precedes the front matter"
		flaw.Remedy, flaw.Repair, flaw.Guesses = "remove it", []source.Edit{{Span: lead}}, true
	case fenced:
		flaw.Message = "the front matter stands in a code fence"
		flaw.Remedy = "remove the fence"
		flaw.Repair = d.unfence(lead, end)
		flaw.Guesses = true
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

// carriageReturns finds front matter whose lines, from the marker at offset on, end in a carriage return alone.
func (d diagnosis) carriageReturns(offset int) *Flaw {
	opener := restOfLine(d.text, offset)
	second, ends := strings.CutPrefix(d.text[opener.End:], "\r")
	if !ends || strings.HasPrefix(second, "\n") || !d.setsField(strings.ReplaceAll(second, "\r", "\n")) {
		return nil
	}
	mended := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(d.text)
	fault := SyntaxFault{Span: opener,
		Message: "the lines end in a carriage return alone, which hides the front matter"}
	fault.Remedy = "end them in a line feed"
	fault.Repair = []source.Edit{{Span: source.Span{End: len(d.text)}, Text: mended}}
	return &Flaw{Kind: NotFirst, SyntaxFault: fault}
}

// unfence removes a fence that wraps the front matter alone or the whole file.
func (d diagnosis) unfence(lead source.Span, blockEnd int) []source.Edit {
	fence := ascii.Leading(d.text, "`")
	lastLine := strings.LastIndexByte(strings.TrimRight(d.text, whitespace), '\n') + 1
	for _, at := range []int{blockEnd, lastLine} {
		if strings.TrimSpace(restOfLine(d.text, at).In(d.text)) == fence {
			return []source.Edit{{Span: lead}, {Span: source.Span{Start: at, End: nextLineStart(d.text, at)}}}
		}
	}
	return nil
}

func (d diagnosis) newline() string { return (&source.File{Text: d.text}).Newline() }

// insertLines adds text after the line that ends at offset, which as the last one may lack its ending.
func (d diagnosis) insertLines(offset int, text string) source.Edit {
	if d.text[offset-1] != '\n' {
		text = d.newline() + text
	}
	return source.Insert(offset, text)
}

func (d diagnosis) unclosed(start int) *Flaw {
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
	return &Flaw{Kind: Unclosed, SyntaxFault: fault, Guesses: true}
}

func (d diagnosis) closedEarly(block source.Span) *Flaw {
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
	return &Flaw{Kind: ClosedEarly, SyntaxFault: fault, Guesses: true}
}

// setsField reports whether a line before the first blank one sets a known field.
func (d diagnosis) setsField(text string) bool {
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

// indentedStart finds a block that is lost only because its first fields stand further in than column 1.
func (d diagnosis) indentedStart(block source.Span) *Flaw {
	fault := SyntaxFault{Remedy: "remove the indentation"}
	at, indent := block.Start, ""
	for line := range strings.Lines(block.In(d.text)) {
		isField := !holdsOnlyComments(line)
		if isField && indent == "" {
			indent, fault.Span = leadingSpace(line), restOfLine(d.text, at)
		}
		if indent != "" && strings.HasPrefix(line, indent) {
			fault.Repair = append(fault.Repair, source.Edit{Span: source.SpanAt(at, len(indent))})
		} else if isField {
			break
		}
		at += len(line)
	}
	if indent == "" {
		return nil
	}
	root, _ := parseLeniently(source.Apply(d.text[:block.End], fault.Repair), block.Start, d.target)
	if !root.Is(schema.Object) {
		return nil
	}
	fault.Message = "its first field is indented"
	return &Flaw{Kind: Invalid, SyntaxFault: fault}
}

// runsIntoBody reports whether a block has no closer of its own, and ends at a rule or table of the body.
func (d diagnosis) runsIntoBody(block source.Span) bool {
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
