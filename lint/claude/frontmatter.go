package claude

import (
	"iter"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// FrontMatter is the head of a skill, command, agent, style or rule, as Claude reads it.
type FrontMatter struct {
	*doc.FrontMatter
	file *File
}

// readFrontMatter sets Front and Tree.
func readFrontMatter(f *File) {
	f.Front = &FrontMatter{doc.ParseFrontMatter(f.Source.Text, f.Target(), f.Table().Fields), f}
	if (f.Front.Root != nil || f.Front.Flaw != nil) && HidesFrontMatter(f) {
		fault := doc.SyntaxFault{Message: "the file is saved as " + f.Source.Encoding.String() +
			", which hides its front matter"}
		f.Front.FrontMatter = &doc.FrontMatter{Flaw: &doc.Flaw{Kind: doc.NotFirst, SyntaxFault: fault}}
	}
	f.Tree = f.Front.Root
}

// HidesFrontMatter reports whether the file's encoding keeps Claude from seeing the opening marker.
func HidesFrontMatter(f *File) bool {
	encoding := f.Source.Encoding
	return encoding.IsUTF16() || encoding == source.UTF8BOM && !f.Target().Has(schema.FrontMatterAfterBOM)
}

// Bool reads a boolean of this file's front matter. A value that is not valid counts as false.
func (m *FrontMatter) Bool(node *doc.Node) (on, valid bool) {
	if !node.Is(schema.String | schema.Number) {
		return node.IsTrue(), node.Is(schema.Boolean)
	}
	if m.file.Kind == discover.Agent || !m.file.Target().Has(schema.WordBooleans) {
		return node.Text == "true", node.Text == "true" || node.Text == "false"
	}
	return schema.ParseSwitch(node.Text)
}

// Excerpt is a piece of a file's text with its place. It refers to no node, so a summary can keep it.
type Excerpt struct {
	Text string
	Span source.Span
}

func excerptOf(node *doc.Node) Excerpt {
	if !node.Is(schema.String) {
		return Excerpt{}
	}
	return Excerpt{strings.Clone(node.Text), node.Span}
}

// scalarText is the text of a string, or of a number or boolean that Claude takes for one.
func scalarText(node *doc.Node) string {
	if !node.Is(schema.String | schema.Number | schema.Boolean) {
		return ""
	}
	return strings.TrimSpace(node.Text)
}

// ListEntry is one name or rule of a field such as tools. If it cannot be located exactly, as in a string with escapes,
// Span covers the whole string and Exact is false.
type ListEntry struct {
	Excerpt
	Exact bool
}

// ListEntries splits a string, or each string of a list, at commas and spaces outside parentheses.
func (m *FrontMatter) ListEntries(field *doc.Node) iter.Seq[ListEntry] {
	return func(yield func(ListEntry) bool) {
		for _, node := range field.Strings() {
			locate := doc.Locator(m.file.Source, node)
			for _, item := range permission.Split(node.Text) {
				entry := ListEntry{Excerpt: Excerpt{item.Text, node.Span}}
				if span := locate(item.Span); span.In(m.file.Source.Text) == item.Text {
					entry.Span, entry.Exact = span, true
				}
				if !yield(entry) {
					return
				}
			}
		}
	}
}

// NamesTool reports whether a list has any of Claude's tools. One that has none was written for another program.
func (m *FrontMatter) NamesTool(list *doc.Node) bool {
	for entry := range m.ListEntries(list) {
		name, _, _ := strings.Cut(entry.Text, "(")
		if name == "*" || schema.FindTool(name).Exists() || schema.IsMCPTool(name) {
			return true
		}
	}
	return false
}

// IsTemplate reports whether the file is a template whose name or description is a placeholder such as {{NAME}}.
func (m *FrontMatter) IsTemplate() bool {
	isPlaceholder := func(key string) bool {
		node := m.Root.Get(key)
		return node != nil && strings.HasPrefix(node.Span.In(m.file.Source.Text), "{{")
	}
	return (isPlaceholder("name") || isPlaceholder("description")) &&
		strings.Contains(strings.ToLower(source.Rel(m.file.Root.Repo, m.file.Path)), "template")
}
