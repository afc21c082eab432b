package fix

import (
	"fmt"
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Ignore makes the change that silences one finding: a comment in a Markdown body, or else an entry in
// .mcplint.yaml. It returns nil where there is no such way, as for the user's own files or under --config.
func Ignore(finding *lint.Finding) *lint.Fix {
	if finding.Rule == lint.SuppressionUnused || finding.File.Root.Config.Imposed {
		return nil
	}
	change, possible := ignoreByComment(finding)
	if !possible {
		change, possible = ignoreByEntry(finding)
	}
	if !possible {
		return nil
	}
	return &lint.Fix{Title: "ignore this finding of " + finding.Rule.Name, Changes: []lint.Change{change}}
}

func ignoreByComment(finding *lint.Finding) (lint.Change, bool) {
	file := finding.Source
	if filepath.Ext(file.Path) != ".md" || finding.Span == (source.Span{}) {
		return lint.Change{}, false
	}
	line := file.LineAt(finding.Span.Start)
	var known []schema.Field
	if table := finding.File.Table(); table != nil {
		known = table.Fields
	}
	front := doc.ParseFrontMatter(file.Text, finding.File.Target(), known)
	markdown := doc.ScanMarkdown(file.Text, 0)
	// A comment would break front matter, a table or the place of an indented line.
	if line.Start < front.Body || front.Flaw != nil ||
		strings.IndexAny(line.In(file.Text), "| \t") == 0 || markdown.At(line.Start) != doc.Prose {
		return lint.Change{}, false
	}
	comment := fmt.Sprintf("<!-- %s %s -->%s", lint.DisableNextLine, finding.Rule.Name, file.Newline())
	return lint.Change{Path: file.Path, Base: file, Edits: []source.Edit{source.Insert(line.Start, comment)}}, true
}

func ignoreByEntry(finding *lint.Finding) (lint.Change, bool) {
	root := finding.File.Root
	settings, dir := root.Config, root.Config.Dir
	if settings.Source == nil {
		dir = root.Repo
	}
	entry := fmt.Sprintf("{rule: %s, path: %s", finding.Rule.Name, doc.String(source.Rel(dir, finding.Path())))
	pointer, value := finding.IgnoreTarget()
	if pointer != "" {
		entry += ", pointer: " + doc.String(pointer)
	}
	if value != "" {
		entry += ", value: " + doc.String(value)
	}
	return addToConfig(root, "ignore", "", entry+"}")
}
