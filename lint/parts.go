package lint

import (
	"maps"
	"slices"

	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// part is what a costly check of one node has found, kept for the next keystroke.
type part struct {
	// at is the node, and the findings are as the check left them.
	at       Place
	findings []*Finding
	read     readSet
	// spansFile means that the findings depend on more of the file than the part's key says.
	spansFile bool
}

// parts are those of one file. Only what its latest checks have used is kept.
type parts struct {
	earlier, current map[partKey]*part
	// uses lists each node that has a part, at its present place.
	uses []partUse
}

type partKey struct {
	text    string
	context any
}

type partUse struct {
	part *part
	at   Place
}

// Part gives the pass for a costly check of one node, such as following a hook's script. In an editor that check is
// due again only once the node, the context or a file that it has read differs. So the context, which must be
// comparable, holds all else of the file that the check looks at.
func (p *Pass) Part(node *doc.Node, context any) (inner *Pass, isDue bool) {
	if p.parts == nil {
		return p, true
	}
	at := Place{p.File, node.Span, p.File.Source}
	key := partKey{node.Span.In(at.Source.Text), context}
	kept := p.parts.earlier[key]
	isDue = kept == nil || kept.at != at && !kept.canMove()
	if isDue {
		kept, inner = &part{at: at}, new(*p)
		inner.FS, inner.findings, inner.part = recordingFS{p.FS, &kept.read, at.Path()}, &kept.findings, kept
	}
	p.parts.current[key], p.parts.uses = kept, append(p.parts.uses, partUse{kept, at})
	return inner, isDue
}

// findings are those of all the parts, new or kept. It accepts nil.
func (p *parts) findings() (findings []*Finding) {
	if p == nil {
		return nil
	}
	for _, use := range p.uses {
		for _, finding := range use.part.findings {
			findings = append(findings, use.part.copyTo(use.at, finding))
		}
	}
	return findings
}

// ReadsWholeFile says that the check of a Part has looked beyond its node and its context.
func (p *Pass) ReadsWholeFile() {
	if p.part != nil {
		p.part.spansFile = true
	}
}

// canMove reports whether the findings still hold when the text around the node changes.
func (p *part) canMove() bool {
	inside := !p.spansFile
	for _, finding := range p.findings {
		finding.eachSpanIn(p.at.Path(), func(span *source.Span) {
			inside = inside && p.at.Span.Contains(span.Start) && p.at.Span.Contains(span.End)
		})
	}
	return inside
}

// copyTo gives a finding for the node's present place, in the present text.
func (p *part) copyTo(at Place, finding *Finding) *Finding {
	moved := finding.clone()
	moved.eachSpanIn(at.Path(), func(span *source.Span) { *span = span.Shift(at.Span.Start - p.at.Span.Start) })
	for _, place := range moved.places() {
		if place.File == p.at.File {
			place.File, place.Source = at.File, at.Source
		}
	}
	for i, change := range moved.Fix.changes() {
		if change.Base == p.at.Source {
			moved.Fix.Changes[i].Base = at.Source
		}
	}
	return moved
}

func (f *Finding) clone() *Finding {
	clone := *f
	clone.Related = slices.Clone(f.Related)
	if f.Fix != nil {
		clone.Fix = new(*f.Fix)
		clone.Fix.Changes = slices.Clone(f.Fix.Changes)
		for i, change := range f.Fix.Changes {
			clone.Fix.Changes[i].Edits = slices.Clone(change.Edits)
		}
	}
	return &clone
}

func (f *Finding) places() []*Place {
	places := []*Place{&f.Place}
	for i := range f.Related {
		places = append(places, &f.Related[i].Place)
	}
	return places
}

func (f *Finding) eachSpanIn(path string, visit func(*source.Span)) {
	for _, place := range f.places() {
		if place.Path() == path {
			visit(&place.Span)
		}
	}
	for _, change := range f.Fix.changes() {
		if change.Path != path {
			continue
		}
		for i := range change.Edits {
			visit(&change.Edits[i].Span)
		}
	}
}

// forgetPartsReading drops those of a file's parts that an edit to the path has outdated.
func (s *Session) forgetPartsReading(file, path string) {
	maps.DeleteFunc(s.parts[file], func(_ partKey, p *part) bool { return len(p.read.readersOf(path)) > 0 })
}
