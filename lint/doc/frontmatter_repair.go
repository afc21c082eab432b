package doc

import (
	"fmt"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// fieldText is the text of one top-level field: its line and those that belong to it.
type fieldText struct {
	source.Span
	key string
	// value is the rest of the first line.
	value source.Span
	// prose marks a field whose value is free text.
	prose bool
}

// splitFields splits a block. Prose that goes on at column 0 runs to the next known key, as its lines
// may look like fields.
func (d diagnosis) splitFields(block source.Span) []fieldText {
	var fields []fieldText
	at, spilled := block.Start, false
	for line := range strings.Lines(block.In(d.text)) {
		length, field := keyLength(line), d.field(line)
		if len(fields) == 0 || field != nil || length > 0 && !spilled {
			value := strings.TrimLeft(line[min(length+len(":"), len(line)):], " \t")
			start := at + len(line) - len(value)
			fields = append(fields, fieldText{
				Span:  source.Span{Start: at},
				key:   line[:length],
				value: source.SpanAt(start, len(strings.TrimRight(value, whitespace))),
				prose: field != nil && field.Role == schema.RoleDescription,
			})
			spilled = false
		} else if !strings.ContainsAny(line[:1], whitespace+"#") {
			spilled = fields[len(fields)-1].prose
		}
		at += len(line)
		fields[len(fields)-1].End = at
	}
	return fields
}

// isValidAfter reports whether a part of the text is a YAML map, or nothing, once the edits are made.
func (d diagnosis) isValidAfter(part source.Span, edits ...source.Edit) bool {
	edits = slices.Clone(edits)
	for i := range edits {
		edits[i].Span = edits[i].Span.Shift(-part.Start)
	}
	root, fault := ParseYAML(source.Apply(part.In(d.text), edits))
	return fault == nil && (root == nil || root.Is(schema.Object))
}

// invalid finds the field to blame for a block that both passes fail on, and mends every field that is not YAML.
func (d diagnosis) invalid(block source.Span, fault *SyntaxFault) *Flaw {
	flaw := &Flaw{Kind: Invalid, SyntaxFault: *fault}
	if fault.PastLimit {
		return flaw
	}
	if d.runsIntoBody(block) {
		return d.unclosed(block.Start)
	}
	if indented := d.indentedStart(block); indented != nil {
		return indented
	}
	// Claude's retry rescues some fields that are no YAML, and spoils some that are.
	var fatal, rescued, spoilt []fieldText
	for _, p := range d.splitFields(block) {
		switch isValid, retried := d.isValidAfter(p.Span), retry(p.In(d.text), 0, d.target); {
		case !isValid && retried.Is(schema.Object):
			rescued = append(rescued, p)
		case !isValid:
			fatal = append(fatal, p)
		case retried == nil && p.key != "":
			spoilt = append(spoilt, p)
		}
	}
	switch {
	case len(fatal) > 0:
		flaw.Span, flaw.Message = d.blame(fatal[0])
	case len(rescued) > 0 && len(spoilt) > 0:
		flaw.Span = rescued[0].value
		flaw.Message = fmt.Sprintf("%s needs quotes, and the retry that would add them breaks %s", rescued[0].key,
			spoilt[0].key)
	case len(rescued) > 0:
		flaw.Span, flaw.Message = d.blame(rescued[0])
	}
	d.repair(flaw, block, slices.Concat(fatal, rescued))
	return flaw
}

// blame words the fault of a field that no retry rescues.
func (d diagnosis) blame(p fieldText) (source.Span, string) {
	text := p.In(d.text)
	_, fault := ParseYAML(text)
	value, spill := p.value.In(d.text), d.unindentedLine(p)
	switch {
	case p.key == "" || fault == nil:
		line := restOfLine(d.text, p.End-len(strings.TrimLeft(text, "\r\n")))
		return line, Quote(line.In(d.text)) + ` is not a "key: value" line`
	case !spill.IsZero():
		return spill, Quote(spill.In(d.text)) + " is neither a field nor indented under " + p.key
	case anyof.Prefix(value, `"`, "'"):
		if anyof.Substring(fault.Message, "escape", "hexadecimal") {
			return p.value, p.key + " has a backslash that starts no escape"
		}
		return p.value, "the quotes of " + p.key + " do not enclose its whole value"
	case fault.Span.Start == fault.Span.End:
		return restOfLine(d.text, p.Start), p.key + " is cut short: " + fault.Message
	case strings.HasPrefix(fault.Message, "mapping values"):
		return fault.Span.Shift(p.Start), p.key + " has a colon outside quotes"
	case len(d.following(p)) == 0:
		return p.value, p.key + " needs quotes"
	}
	return fault.Span.Shift(p.Start), p.key + " needs quotes or other indentation: " + fault.Message
}

// following lists the lines after a field's first one that are not blank, without their endings.
func (d diagnosis) following(p fieldText) (lines []source.Span) {
	for at := nextLineStart(d.text, p.Start); at < p.End; at = nextLineStart(d.text, at) {
		line := source.Span{Start: at, End: min(restOfLine(d.text, at).End, p.End)}
		if strings.TrimSpace(line.In(d.text)) != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// unindentedLine is the first line of a field that wrongly stands at column 0, or zero.
func (d diagnosis) unindentedLine(p fieldText) source.Span {
	for _, line := range d.following(p) {
		first := d.text[line.Start]
		isItem := first == '-' && p.value.Start >= p.value.End
		if first != ' ' && first != '\t' && first != '#' && !isItem {
			return line
		}
	}
	return source.Span{}
}

// repair offers edits only if they leave a block that is strict YAML.
func (d diagnosis) repair(flaw *Flaw, block source.Span, broken []fieldText) {
	var edits []source.Edit
	for _, p := range broken {
		candidates := d.candidateRepairs(p)
		chosen := slices.IndexFunc(candidates, func(mend []source.Edit) bool { return d.isValidAfter(p.Span, mend...) })
		if chosen < 0 {
			return
		}
		edits = append(edits, candidates[chosen]...)
		flaw.Guesses = flaw.Guesses || !d.unindentedLine(p).IsZero() || isAmbiguous(p.value.In(d.text))
	}
	if len(edits) > 0 && d.isValidAfter(block, edits...) {
		flaw.Remedy, flaw.Repair = "quote or indent the value", edits
	}
}

// candidateRepairs lists the ways to rewrite a field, the least intrusive first.
func (d diagnosis) candidateRepairs(p fieldText) [][]source.Edit {
	first := restOfLine(d.text, p.Start)
	value := p.value.In(d.text)
	lines := d.following(p)
	mends := [][]source.Edit{d.mendLines(slices.Concat([]source.Span{first}, lines), p)}
	if p.key == "" || len(lines) == 0 {
		return mends
	}
	indent := d.indentAll(lines)
	switch {
	case value != "" && strings.ContainsAny(value[:1], `|>"'[{`):
		mends = append(mends, indent)
	case p.prose:
		mends = nil // line by line, prose would become a list or a map
	}
	if !p.prose || strings.Trim(value, "|>+-") == "" && value != "" {
		return mends
	}
	header := "|-"
	if d.unindentedLine(p).IsZero() {
		header = ">-"
	}
	if value == "" {
		header = " " + header
	} else {
		header += d.newline() + d.margin(lines)
	}
	return append(mends, append(indent, source.Insert(p.value.Start, header)))
}

func (d diagnosis) margin(lines []source.Span) string {
	return strings.Repeat(" ", max(2, len(leadingSpace(lines[0].In(d.text)))))
}

// indentAll brings every line at least as far in as the first.
func (d diagnosis) indentAll(lines []source.Span) (edits []source.Edit) {
	margin := d.margin(lines)
	for _, line := range lines {
		if lead := leadingSpace(line.In(d.text)); !strings.HasPrefix(lead, margin) {
			edits = append(edits, source.Edit{Span: source.SpanAt(line.Start, len(lead)),
				Text: margin})
		}
	}
	return edits
}

// mendLines mends each line that is wrong by itself: it replaces tabs, adds the space after a colon
// and quotes the value.
func (d diagnosis) mendLines(lines []source.Span, p fieldText) (edits []source.Edit) {
	for _, line := range lines {
		text := strings.TrimRight(d.text[line.Start:min(line.End, p.End)], " \t")
		lead := leadingSpace(text)
		if strings.Contains(lead, "\t") {
			edits = append(edits,
				source.Edit{Span: source.SpanAt(line.Start, len(lead)),
					Text: strings.ReplaceAll(lead, "\t", "  ")})
		}
		key, rest, _ := strings.Cut(text, ":")
		if schema.Find(d.known, key) != nil && rest != "" && keyLength(text) == 0 {
			edits = append(edits, source.Insert(line.Start+len(key)+len(":"), " "))
			continue
		}
		value := strings.TrimLeft(strings.TrimPrefix(text[len(lead):], "- "), " ")
		if length := keyLength(value); length > 0 {
			value = strings.TrimLeft(value[length+len(":"):], " \t")
		}
		if _, fault := ParseYAML("k: " + value + "\n"); fault != nil && len(value) < len(text)-len(lead) {
			end := line.Start + len(text)
			edits = append(edits, source.Edit{Span: source.Span{Start: end - len(value), End: end},
				Text: requoted(value, p.prose)})
		}
	}
	return edits
}

// requoted writes a value that is not YAML as the string, or the list, that it stands for.
func requoted(value string, prose bool) string {
	list, _ := ParseYAML("[" + value + "]")
	if !prose && len(list.Items()) > 1 && strings.ContainsAny(value[:1], `"'`) {
		return "[" + value + "]"
	}
	inner, isList := strings.CutPrefix(value, "[*")
	if isList && !prose && strings.HasSuffix(value, "]") && !strings.ContainsAny(inner, `{"'`) {
		items := strings.Split(value[1:len(value)-1], ",")
		for i, item := range items {
			items[i] = String(strings.TrimSpace(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	quote, last := value[:1], len(value)-1
	// In "a" "b" the outer quotes are no pair.
	isQuoted := last > 0 && strings.ContainsAny(quote, `"'`) && value[last:] == quote
	if !isQuoted || !prose && strings.Contains(value[1:last], quote+" "+quote) {
		return String(value)
	}
	if quote == "'" {
		return String(strings.ReplaceAll(value[1:last], "''", "'"))
	}
	return String(strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, "'").Replace(value[1:last]))
}

// isAmbiguous reports whether a broken value may hold a comment, an open quote or an escape.
func isAmbiguous(value string) bool {
	if strings.Contains(value, " #") {
		return true
	}
	return strings.HasPrefix(value, `"`) && (!strings.HasSuffix(value, `"`) || strings.Contains(value, `\`))
}
