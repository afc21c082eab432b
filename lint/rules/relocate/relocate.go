// Package relocate makes the fixes that move a file, a folder or a JSON value to where Claude reads it.
// None of them overwrites: a move merges, or is declined with the reason.
package relocate

import (
	"errors"
	"io/fs"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Path moves a file or a folder to a place that is free. No move is safe.
func Path(p *lint.Pass, from, to string) *lint.Fix {
	fix := &lint.Fix{Title: "move to " + p.Rel(to)}
	// Where the file system ignores case, the file that is in the way may be this one.
	if _, err := p.FS.Stat(to); !errors.Is(err, fs.ErrNotExist) && (p.Target.OS == schema.Linux || !strings.EqualFold(from, to)) {
		fix.Declined = p.Rel(to) + " already exists"
		return fix
	}
	fix.Changes = []lint.Change{{Op: lint.Move, Path: from, To: to}}
	return fix
}

// HasTwin reports whether another file already lies where the pass's stray one belongs.
func HasTwin(p *lint.Pass) bool {
	return source.Exists(p.FS, p.File.Belongs) && !strings.EqualFold(p.File.Path, p.File.Belongs)
}

// Destination is a place in a JSON file.
type Destination struct {
	Path string
	Keys []string
	// Depth is how many levels of objects are joined; see doc.Merge.
	Depth int
}

// Value moves a value of the pass's JSON file into another file or place. A file that is left with
// nothing is deleted. The fix is unsafe unless it stays within the file.
func Value(p *lint.Pass, node *doc.Node, to Destination) *lint.Fix {
	origin := p.File.Source
	fix := &lint.Fix{Title: "move to " + p.Rel(to.Path), Safe: to.Path == origin.Path}
	if fix.Safe {
		fix.Title = "move to " + strings.Join(to.Keys, ".")
	}
	if len(p.File.JSON.Faults) > 0 {
		fix.Declined = "the file is not valid JSON"
		return fix
	}
	arrival, err := arrive(p, origin, node, to)
	switch {
	case err != nil:
		fix.Declined = err.Error()
	case fix.Safe:
		fix.Changes = []lint.Change{withinFile(origin, node, arrival)}
	case node.Parent == nil || p.File.Stray != 0 && node.Parent.Parent == nil && len(node.Parent.Children) == 1:
		fix.Changes = []lint.Change{arrival, {Op: lint.Delete, Path: origin.Path, Base: origin}}
	default:
		fix.Changes = []lint.Change{
			arrival, {Op: lint.Edit, Path: origin.Path, Base: origin, Edits: []source.Edit{doc.Remove(origin, node)}},
		}
	}
	return fix
}

// arrive is the change that puts a node of origin at its destination.
func arrive(p *lint.Pass, origin *source.File, node *doc.Node, to Destination) (lint.Change, error) {
	file, parsed, err := p.File.Source, p.File.JSON, error(nil)
	if to.Path != file.Path {
		file, parsed, err = p.ReadJSON(to.Path)
	}
	fresh := strings.ReplaceAll(doc.Nest(origin, to.Keys, doc.Extract(origin, node))+"\n", "\n", origin.Newline())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return lint.Change{Op: lint.Create, Path: to.Path, Text: fresh, Base: origin}, nil
	case err != nil:
		return lint.Change{}, errors.New(p.Rel(to.Path) + " cannot be read")
	case strings.TrimSpace(file.Text) == "":
		whole := source.Edit{Span: source.Span{End: len(file.Text)}, Text: fresh}
		return lint.Change{Op: lint.Edit, Path: to.Path, Base: file, Edits: []source.Edit{whole}}, nil
	}
	if len(parsed.Faults) > 0 {
		return lint.Change{}, errors.New(p.Rel(to.Path) + " is not valid JSON")
	}
	edits, err := doc.MergeAt(file, parsed.Root, to.Keys, origin, node, to.Depth)
	if err != nil {
		return lint.Change{}, errors.New("in " + p.Rel(to.Path) + ", " + err.Error())
	}
	return lint.Change{Op: lint.Edit, Path: to.Path, Base: file, Edits: edits}, nil
}

// withinFile adds the removal to the arrival. A new neighbour of the node takes its very place.
func withinFile(file *source.File, node *doc.Node, arrival lint.Change) lint.Change {
	siblings := node.Parent.Children
	if len(arrival.Edits) == 1 && arrival.Edits[0].Span.Start == siblings[len(siblings)-1].Span.End {
		entry := strings.TrimLeft(arrival.Edits[0].Text, ", \t\r\n")
		arrival.Edits = []source.Edit{{Span: node.Whole(), Text: entry, Adds: arrival.Edits[0].Adds}}
	} else {
		arrival.Edits = append(arrival.Edits, doc.Remove(file, node))
	}
	return arrival
}
