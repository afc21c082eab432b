package doc

import (
	"slices"
	"sort"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// parseLeniently makes Claude's two passes over text[start:]. The fault is the first pass's, even if the second
// gives a root.
func parseLeniently(text string, start int, target *schema.Target) (root *Node, fault *SyntaxFault) {
	root, fault = ParseYAMLFrom(text, start)
	if fault == nil || fault.PastLimit {
		return root, fault
	}
	return retry(text, start, target), fault
}

// retry reads a block again after Claude's changes to it, and returns nil if that fails too.
func retry(text string, start int, target *schema.Target) *Node {
	edits, inCRLF, ambiguous := retryEdits(text, start, target)
	root := parseRewritten(text, start, edits)
	if root == nil && len(inCRLF) > 0 && !ambiguous && target.Has(schema.RetryReadsCRLF) {
		edits = append(edits, inCRLF...)
		slices.SortFunc(edits, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
		root = parseRewritten(text, start, edits)
	}
	return root
}

func parseRewritten(text string, start int, edits []source.Edit) *Node {
	root, _ := ParseYAMLFrom(source.Apply(text, edits), start)
	newOffsetMap(edits).restore(root)
	return root
}

// retryEdits are the changes that Claude makes, line by line. Lines that end in CRLF get theirs only on a
// last try, which Claude skips if one of them is ambiguous: it might mean something else without quotes.
func retryEdits(text string, at int, target *schema.Target) (edits, inCRLF []source.Edit, ambiguous bool) {
	for line := range strings.Lines(text[at:]) {
		content, crlf := strings.CutSuffix(strings.TrimSuffix(line, "\n"), "\r")
		tabs := ascii.Skip(content, 0, "\t")
		if tabs > 0 && target.Has(schema.RetryExpandsTabs) {
			edits = append(edits,
				source.Edit{Span: source.SpanAt(at, tabs), Text: strings.Repeat("  ", tabs)})
		} else if value := retriedValue(content); isQuotedOnRetry(value, target) {
			start, trimmed := at+len(content)-len(value), strings.TrimRight(value, " \t")
			edit := source.Edit{Span: source.SpanAt(start, len(trimmed)), Text: String(trimmed)}
			if crlf {
				inCRLF, ambiguous = append(inCRLF, edit), ambiguous || looksLikeSyntax(trimmed)
			} else {
				edits = append(edits, edit)
			}
		}
		at += len(line)
	}
	return edits, inCRLF, ambiguous
}

// retriedValue returns the value of a line that the retry looks at, or "".
func retriedValue(line string) string {
	key, rest, _ := strings.Cut(line, ":")
	value := strings.TrimLeft(rest, " \t")
	if key == "" || value == rest || !ascii.Only(key, ascii.Lower+ascii.Upper+"_-") || strings.Contains(value, "\r") {
		return ""
	}
	return value
}

func isQuotedOnRetry(value string, target *schema.Target) bool {
	if !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": ") {
		return false
	}
	first, last := value[0], value[len(value)-1]
	switch quoted := first == '"' || first == '\''; {
	case quoted && first == last:
		return false
	case first == '[' && last == ']', (quoted || first == '[') && target.Has(schema.RetryKeepsComments):
		_, fault := ParseYAML("k: " + value + "\n")
		return fault != nil
	}
	return true
}

// looksLikeSyntax reports whether a value has a comment, or may be a scalar, list, map or alias
// that is written wrongly.
func looksLikeSyntax(value string) bool {
	if anyof.Substring(value, " #", "\t#") {
		return true
	}
	switch value[0] {
	case '[':
		return !strings.HasSuffix(value, "]")
	case '{':
		return strings.HasSuffix(value, "}") || !strings.Contains(value, "}")
	case '*':
		word, _, _ := strings.Cut(value[1:], " ")
		return word != "" && ascii.IsLetter(word[0]) && !strings.Contains(word, "*")
	}
	return strings.ContainsAny(value[:1], `"'|>&!#`)
}

// offsetMap leads from offsets in an edited text back to the original.
type offsetMap []replacement

type replacement struct{ before, after source.Span }

func newOffsetMap(edits []source.Edit) offsetMap {
	replacements, growth := make(offsetMap, len(edits)), 0
	for i, edit := range edits {
		start := edit.Span.Start + growth
		replacements[i] = replacement{edit.Span, source.SpanAt(start, len(edit.Text))}
		growth = replacements[i].after.End - edit.Span.End
	}
	return replacements
}

// last finds the last replacement that starts at or before offset.
func (r offsetMap) last(offset int) replacement {
	if i := sort.Search(len(r), func(i int) bool { return r[i].after.Start > offset }); i > 0 {
		return r[i-1]
	}
	return replacement{}
}

func (r offsetMap) original(offset int) int {
	last := r.last(offset)
	if offset < last.after.End {
		return last.before.Start
	}
	return last.before.End + offset - last.after.End
}

func (r offsetMap) restore(node *Node) {
	if node == nil {
		return
	}
	if node.Style == DoubleQuoted && r.last(node.Span.Start).after == node.Span {
		node.Style = Plain
	}
	node.Span = source.Span{Start: r.original(node.Span.Start), End: r.original(node.Span.End)}
	if node.IsMember() {
		node.KeySpan = source.Span{Start: r.original(node.KeySpan.Start), End: r.original(node.KeySpan.End)}
	}
	for _, child := range node.Children {
		r.restore(child)
	}
}
