package claude

import (
	"fmt"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// maxValues is how many allowed values a message lists before it says only that the value is unknown.
const maxValues = 8

// String says what is wrong. It is "" for nil.
func (p *Problem) String() string {
	if p == nil {
		return ""
	}
	if p.Why != "" {
		return p.Why
	}
	node, field, name := masked(p.Node), p.Field, p.Node.Label()
	switch p.Code {
	case WrongType:
		return fmt.Sprintf("%s must be %s, not %s", name, expected(field), node.Describe())
	case BadValue:
		return name + " " + badValue(node, field)
	case MissingKey:
		return fmt.Sprintf("%s has no %q", name, field.Name)
	case MisspeltKey:
		return fmt.Sprintf("unknown key %s; %s reads only %q", doc.Quote(node.Key), p.File.ReadBy(), field.Name)
	case WrongScope:
		return name + " works only in " + field.Scopes.Files()
	case BarredValue:
		return fmt.Sprintf("%s cannot be %s in %s settings", name, node.Span.In(p.File.Source.Text), p.File.Scope)
	case TooNew:
		return fmt.Sprintf("%s needs Claude Code %s, but the target is %s", name, field.Since,
			p.File.Target().Version())
	case NewerValue:
		return fmt.Sprintf("%s cannot be %s in Claude Code %s", name, node.Describe(), p.File.Target().Version())
	case DeprecatedKey:
		if field.Replacement != "" {
			return name + " is deprecated in favour of " + field.Replacement
		}
		return name + " is deprecated"
	default:
		return fmt.Sprintf("%s is not a key that Claude Code %s knows here", doc.Quote(node.Key), schema.Latest)
	}
}

// masked is a node to quote: a value of env, headers or args may be a secret whatever it looks like.
func masked(node *doc.Node) *doc.Node {
	shown := *node
	shown.Text = secret.Scalar(node)
	return &shown
}

func expected(field *schema.Field) string {
	if field.Type == schema.String && !field.Open && len(field.Values) > 0 && len(field.Values) <= maxValues {
		return phrase.OneOf(field.Values)
	}
	return field.Type.String()
}

func badValue(node *doc.Node, field *schema.Field) string {
	switch {
	case node.Is(schema.Number):
		return "must be " + field.Range.String() + ", not " + node.Text
	case node.IsTrue():
		return "cannot be true"
	case field.Values == nil:
		return "must not be empty"
	case len(field.Values) > maxValues:
		return "cannot be " + doc.Quote(node.Text)
	}
	return "must be " + phrase.OneOf(field.Values) + ", not " + doc.Quote(node.Text)
}
