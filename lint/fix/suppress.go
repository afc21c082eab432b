package fix

import (
	"fmt"
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/discover"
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
	if filepath.Ext(file.Path) != ".md" || finding.Span.IsZero() {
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
	return lint.EditOf(file, source.Insert(line.Start, comment)), true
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

// TurnOff makes the change to .mcplint.yaml that turns a finding's rule off. It returns nil where there is no place
// for that file, as for the user's own configuration.
func TurnOff(finding *lint.Finding) *lint.Fix {
	root, rule := finding.File.Root, finding.Rule.Name
	change, possible := addToConfig(root, "rules", rule, config.Off.String())
	if !possible {
		return nil
	}
	if set := root.Config.Tree.Get("rules", rule); set != nil {
		change.Edits = []source.Edit{doc.SetString(set, config.Off.String())}
	}
	return &lint.Fix{Title: "turn off " + rule + " in " + config.FileName, Changes: []lint.Change{change}}
}

// addToConfig adds a member to a map at the top of the root's .mcplint.yaml, or with the key "" an item to a list.
func addToConfig(root *discover.Root, section, key, value string) (change lint.Change, possible bool) {
	entry, flow := key+": "+value, "{"+key+": "+value+"}"
	if key == "" {
		entry, flow = "- "+value, "["+value+"]"
	}
	lines := section + ":\n  " + entry + "\n"
	file, tree := root.Config.Source, root.Config.Tree
	if file == nil {
		path := filepath.Join(root.Repo, config.FileName)
		return lint.Change{Op: lint.Create, Path: path, Text: config.Blank + lines}, root.Repo != ""
	}
	var edit source.Edit
	switch existing := tree.Get(section); {
	case existing.IsContainer():
		edit = doc.Append(file, existing, key, value)
	case existing != nil:
		edit = source.Edit{Span: existing.Whole(), Text: section + ": " + flow}
	case tree != nil && tree.Style == doc.Flow:
		edit = doc.Append(file, tree, section, flow)
	default:
		edit = doc.AppendLines(file, lines)
	}
	return lint.EditOf(file, edit), true
}
