package claude

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mcplint/lint/discover"
	"mcplint/lint/syntax/anyof"
)

// IsDocumentationName reports whether a file among components is called as text to be read, not to be loaded.
func IsDocumentationName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return anyof.Prefix(name, "readme.", "readme_", "_") || name == "claude.md" || name == "agents.md"
}

// IsDocumentation is IsDocumentationName for a file that has been read. A file with a name is an agent whatever
// it is called, and one without may be called in further ways, such as style-guide.md.
func (f *File) IsDocumentation() bool {
	if f.Kind != discover.Agent {
		return IsDocumentationName(f.Path)
	}
	if f.Tree.Get("name").Str() != "" {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(filepath.Base(f.Path)), unicode.IsPunct)
	// A spec-writer is an agent, but an export-spec is its work.
	isWork := anyof.Suffix(f.Name, "-spec", "-plan", "-report", "-summary", "-protocol", "-checklist", "-reference")
	return IsDocumentationName(f.Path) || isWork && f.Tree == nil ||
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(documentationWords, word) })
}

var documentationWords = []string{"readme", "index", "template", "templates", "guide", "guides", "guidelines", "notes"}
