package lint

import (
	"path/filepath"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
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
	return append(kept, s.checkNamed(workflow, fsys)...)
}

// checkNamed runs the checks of a file on those that a workflow's inputs name, and reports at the input.
func (s *Session) checkNamed(workflow *claude.File, fsys source.FS) (kept []*Finding) {
	uses := map[string]int{}
	for _, named := range workflow.Workflow.Named {
		uses[named.Path]++
	}
	for _, named := range workflow.Workflow.Named {
		entry := discover.Entry{Path: filepath.Join(filepath.Dir(workflow.Path), "..", "..", named.Path),
			Kind: named.Kind, Scope: named.Scope, Root: workflow.Root, Inline: true}
		count := uses[named.Path]
		delete(uses, named.Path)
		if count == 0 || !filepath.IsLocal(named.Path) || isLintedAnyway(named.Path) {
			continue
		}
		// Another step that mentions the file may write it or fill it in.
		file := claude.Load(fsys, entry)
		if file.Err != nil || strings.Count(workflow.Source.Text, named.Path) > count {
			continue
		}
		for _, finding := range s.checkFile(file, fsys, nil) {
			finding.Related = append(finding.Related, Related{Place: finding.Place, Note: finding.Message, Culprit: true})
			finding.Place = Place{File: workflow, Span: named.Span, Source: workflow.Source}
			finding.Message = "in " + doc.Quote(named.Path) + ", " + finding.Message
			kept = append(kept, finding.WithFix(nil))
		}
	}
	return kept
}

func isLintedAnyway(path string) bool {
	return anyof.Suffix("/"+path, "/.mcp.json", "/.claude/settings.json", "/.claude/settings.local.json")
}

// wholeValue widens a place within a string or a number to all of it.
func (p Place) wholeValue() source.Span {
	if node := p.Node(); node != nil && !node.IsContainer() {
		return node.Whole()
	}
	return p.Span
}
