package doc

import (
	"sort"

	"mcplint/lint/source"
)

// offsetMap maps offsets in an edited text back to the original.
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
