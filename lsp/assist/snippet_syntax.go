package assist

import (
	"mcplint/lint/doc"
	"mcplint/schema"
)

func (s *Snippet) json(value skeleton, newline string) {
	switch brackets := value.brackets(); {
	case value.kind == schema.String:
		s.scalar(`"`, value)
	case value.kind&(schema.Array|schema.Object) == 0:
		s.scalar("", value)
	case value.children == nil && value.opaque:
		s.text(brackets)
	case value.children == nil:
		s.tabStop(brackets[:1], "", brackets[1:])
	default:
		separator := brackets[:1]
		for _, child := range value.children {
			s.text(separator + newline + "\t")
			if child.key != "" {
				s.text(doc.String(child.key) + ": ")
			}
			s.json(child, newline+"\t")
			separator = ","
		}
		s.text(newline + brackets[1:])
	}
}

// toml writes a value on one line, as its inline tables must be.
func (s *Snippet) toml(value skeleton) {
	if value.children == nil {
		s.json(value, "")
		return
	}
	separator := value.brackets()[:1]
	for _, child := range value.children {
		s.text(separator)
		if child.key != "" {
			s.text(child.key + " = ")
		}
		s.toml(child)
		separator = ", "
	}
	s.text(value.brackets()[1:])
}

func (s *Snippet) scalar(quote string, value skeleton) {
	if value.fixed {
		s.text(quote + value.text + quote)
	} else {
		s.tabStop(quote, value.text, quote)
	}
}

// yamlValue writes what follows a key's colon.
func (s *Snippet) yamlValue(value skeleton, newline string) {
	if value.isBlock() {
		s.text(newline + "  ")
	} else {
		s.text(" ")
	}
	s.yamlItem(value, newline+"  ")
}

// yamlItem writes a value that starts where the snippet stands.
func (s *Snippet) yamlItem(value skeleton, newline string) {
	switch {
	case value.isBlock():
		s.yamlEntries(value, newline)
	case value.kind == schema.String && doc.Scalar(value.text) == value.text:
		s.scalar("", value)
	default:
		s.json(value, "")
	}
}

func (s *Snippet) yamlEntries(value skeleton, newline string) {
	dash := ""
	if value.kind == schema.Array {
		dash = "- "
	}
	if value.children == nil {
		s.tabStop(dash, "", "")
	}
	for i, child := range value.children {
		if i > 0 {
			s.text(newline)
		}
		s.text(dash)
		if child.key != "" {
			s.text(child.key + ":")
			s.yamlValue(child, newline)
		} else {
			s.yamlItem(child, newline+"  ")
		}
	}
}
