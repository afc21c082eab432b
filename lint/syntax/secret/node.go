package secret

import (
	"cmp"
	"strings"

	"mcplint/lint/doc"
	"mcplint/schema"
)

// Scalar returns the text of a string, a number or a boolean, without its secrets. The keys above it determine its
// place.
func Scalar(node *doc.Node) string { return Value(placeOf(node), NameOf(node), node.Text) }

// JSON writes any value of a configuration on one line, without its secrets.
func JSON(node *doc.Node) string {
	var parts []string
	switch node.Type {
	case schema.Array:
		for _, item := range node.Children {
			parts = append(parts, JSON(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case schema.Object:
		for member := range node.Members() {
			parts = append(parts, doc.String(Mask(member.Key))+": "+JSON(member))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	shown := Scalar(node)
	if node.Is(schema.String) || shown != node.Text {
		return doc.String(shown)
	}
	return shown
}

func placeOf(node *doc.Node) Place {
	if node == nil {
		return Elsewhere
	}
	above := placeOf(node.Parent)
	if above == Elsewhere && node.Key == programKey && holdsArguments(node) {
		return Argument
	}
	return above.below(node.Key)
}

// holdsArguments tells a server's program with its arguments from a lone program, and from the shell code of a hook.
func holdsArguments(command *doc.Node) bool {
	isCode := command.Parent.Get("type").Str() == schema.CommandHandler
	return command.Is(schema.Array) || strings.Contains(command.Text, " ") && !isCode
}

// NameOf returns the name that a value belongs to: its key, the flag before it, or the name in a {"name", "value"}
// pair.
func NameOf(node *doc.Node) string {
	switch {
	case node.Parent == nil:
		return ""
	case node.Key == "value":
		return cmp.Or(node.Parent.Get("name").Str(), node.Parent.Get("key").Str(), node.Key)
	case node.IsMember():
		return node.Key
	}
	if at := node.Index(); at > 0 && !strings.HasPrefix(node.Text, "-") {
		if flag := node.Parent.Children[at-1].Text; strings.HasPrefix(flag, "-") && !strings.Contains(flag, "=") {
			return flag
		}
	}
	if placeOf(node.Parent.Parent).hides() || node.Parent.Key == programKey && node.Index() == 0 {
		return node.Parent.Key
	}
	return ""
}
