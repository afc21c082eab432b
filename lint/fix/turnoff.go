package fix

import (
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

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
	return lint.Change{Path: file.Path, Base: file, Edits: []source.Edit{edit}}, true
}
