package doc

import (
	"strconv"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// Path returns the node's path for a message, such as permissions.deny[2].
func (n *Node) Path() string {
	switch {
	case n.Parent == nil:
		return ""
	case n.IsMember():
		return strings.TrimPrefix(n.Parent.Path()+"."+shortened(n.Key), ".")
	}
	return n.Parent.Path() + "[" + strconv.Itoa(n.Index()) + "]"
}

// Keys lists the keys that lead from the root to the node. For a node within a list they end at the outermost list.
func (n *Node) Keys() (keys []string, inList bool) {
	if n.Parent == nil {
		return nil, false
	}
	if keys, inList = n.Parent.Keys(); inList || !n.IsMember() {
		return keys, true
	}
	return append(keys, n.Key), false
}

// Label returns the last two steps of the node's path, which is enough beside an excerpt.
func (n *Node) Label() string {
	switch {
	case n.Parent == nil:
		return "the file"
	case n.Parent.Parent == nil || n.Parent.Parent.Parent == nil:
		return n.Path()
	case n.IsMember():
		return strings.TrimPrefix(n.Parent.Key+"."+n.Key, ".")
	}
	return n.Parent.Key + "[" + strconv.Itoa(n.Index()) + "]"
}

// Describe describes a value for a message, such as `the string "30"` or "a list".
func (n *Node) Describe() string {
	switch n.Type {
	case schema.String:
		return "the string " + Quote(n.Text)
	case schema.Number:
		return "the number " + shortened(n.Text)
	case schema.Boolean:
		return n.Text
	default:
		return n.Type.String()
	}
}

// Quote quotes a user's text for a message: on one line, with control characters escaped, and cut if it is long.
func Quote(text string) string {
	return strings.ReplaceAll(strconv.Quote(shortened(text)), `\\`, `\`)
}

func shortened(text string) string { return Shorten(text, 80) }

// Shorten cuts a text to that many characters, of which the last is then an ellipsis.
func Shorten(text string, most int) string {
	if source.Characters.Offset(text, most) == len(text) {
		return text
	}
	return text[:source.Characters.Offset(text, most-1)] + "…"
}
