package doc

import (
	"sort"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// parseLeniently makes Claude's two passes over text[start:]. The fault is the first pass's.
func parseLeniently(text string, start int, target *schema.Target) (root *Node, retried bool, fault *SyntaxFault) {
	if root, fault = parseYAML(text, start); fault == nil || fault.TooDeep {
		return root, false, fault
	}
	edits := retryEdits(text, start, target)
	if len(edits) == 0 {
		return nil, true, fault
	}
	root, again := parseYAML(source.Apply(text, edits), start)
	if again != nil {
		return nil, true, fault
	}
	newRewrite(edits).restore(root)
	return root, true, nil
}

// retryEdits are the changes that Claude makes, line by line, to a block that is not YAML.
func retryEdits(text string, at int, target *schema.Target) []source.Edit {
	var edits []source.Edit
	for line := range strings.Lines(text[at:]) {
		content := strings.TrimSuffix(line, "\n")
		if target.Has(schema.RetryReadsCRLF) {
			content = strings.TrimSuffix(content, "\r")
		}
		if tabs := len(content) - len(strings.TrimLeft(content, "\t")); tabs > 0 && target.Has(schema.RetryExpandsTabs) {
			edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at + tabs}, Text: strings.Repeat("  ", tabs)})
		} else if value := retriedValue(content); isQuotedOnRetry(value) {
			start, trimmed := at+len(content)-len(value), strings.TrimRight(value, " \t")
			edits = append(edits, source.Edit{Span: source.Span{Start: start, End: start + len(trimmed)}, Text: String(trimmed)})
		}
		at += len(line)
	}
	return edits
}

// retriedValue returns the value of a line that the retry looks at, or "".
func retriedValue(line string) string {
	key, rest, _ := strings.Cut(line, ":")
	value := strings.TrimLeft(rest, " \t")
	isOdd := func(r rune) bool { return (r|0x20 < 'a' || r|0x20 > 'z') && r != '_' && r != '-' }
	if key == "" || value == rest || strings.ContainsFunc(key, isOdd) || strings.Contains(value, "\r") {
		return ""
	}
	return value
}

func isQuotedOnRetry(value string) bool {
	if !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": ") {
		return false
	}
	switch first, last := value[0], value[len(value)-1]; {
	case (first == '"' || first == '\'') && first == last:
		return false
	case first == '"', first == '\'', first == '[' && last == ']':
		_, fault := ParseYAML("k: " + value + "\n")
		return fault != nil
	}
	return true
}

// rewrite leads from offsets in an edited text back to the original.
type rewrite []replacement

type replacement struct{ before, after source.Span }

func newRewrite(edits []source.Edit) rewrite {
	replacements, growth := make(rewrite, len(edits)), 0
	for i, edit := range edits {
		start := edit.Span.Start + growth
		replacements[i] = replacement{edit.Span, source.Span{Start: start, End: start + len(edit.Text)}}
		growth = replacements[i].after.End - edit.Span.End
	}
	return replacements
}

// last finds the last replacement that starts at or before offset.
func (r rewrite) last(offset int) replacement {
	if i := sort.Search(len(r), func(i int) bool { return r[i].after.Start > offset }); i > 0 {
		return r[i-1]
	}
	return replacement{}
}

func (r rewrite) original(offset int) int {
	last := r.last(offset)
	if offset < last.after.End {
		return last.before.Start
	}
	return last.before.End + offset - last.after.End
}

func (r rewrite) restore(node *Node) {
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
