package lint

import (
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// checkInline runs the checks of a file on JSON that is written into a workflow, and moves their findings there.
// They lose their fixes, which know nothing of the quotes and the indentation around the JSON.
func (s *Session) checkInline(workflow *claude.File, fsys source.FS) (kept []*Finding) {
	if workflow.Workflow == nil {
		return nil
	}
	for _, inline := range workflow.Workflow.Inline {
		entry := discover.Entry{Path: workflow.Path, Kind: inline.Kind, Scope: inline.Scope, Root: workflow.Root,
			Inline: true}
		file := claude.Read(entry, &source.File{Path: workflow.Path, Text: inline.Text})
		for _, finding := range s.checkFile(file, fsys, nil) {
			if !workflow.Workflow.IsKnown(inline.Locate(finding.wholeValue())) {
				continue
			}
			for _, place := range finding.places() {
				if place.File == file {
					*place = Place{File: workflow, Span: inline.Locate(place.Span), Source: workflow.Source}
				}
			}
			kept = append(kept, finding.WithFix(nil))
		}
	}
	return kept
}

// wholeValue widens a place within a string or a number to all of it.
func (p Place) wholeValue() source.Span {
	if node := p.Node(); node != nil && !node.IsContainer() {
		return node.Whole()
	}
	return p.Span
}
