package lint

import (
	"mcplint/lint/claude"
	"mcplint/lint/source"
	"mcplint/schema"
)

// checkInline runs the checks of a file on JSON that is written into a workflow, and moves their findings there.
// They lose their fixes, which know nothing of the quotes and the indentation around the JSON.
func (s *Session) checkInline(workflow *claude.File, fsys source.FS) (kept []*Finding) {
	if workflow.Workflow == nil {
		return nil
	}
	for _, inline := range workflow.Workflow.Inline {
		move := func(place *Place) {
			if place.File == inline.File {
				*place = Place{File: workflow, Span: inline.Locate(place.Span), Source: workflow.Source}
			}
		}
		for _, finding := range s.checkFile(inline.File, fsys, nil) {
			if !workflow.Workflow.IsKnown(inline.Locate(finding.wholeValue())) {
				continue
			}
			move(&finding.Place)
			for i := range finding.Related {
				move(&finding.Related[i].Place)
			}
			kept = append(kept, finding.WithFix(nil))
		}
	}
	return kept
}

// wholeValue widens a place within a string or a number to all of it.
func (p Place) wholeValue() source.Span {
	if node := p.Node(); node != nil && !node.Is(schema.Object|schema.Array) {
		return node.Whole()
	}
	return p.Span
}
