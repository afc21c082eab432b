package lint

import (
	"maps"
	"slices"

	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// cacheEntry holds the findings of a costly check of one node, so that the next keystroke need not repeat it.
type cacheEntry struct {
	// at is the node, and the findings are as the check left them.
	at       Place
	findings []*Finding
	read     readSet
	// readsWholeFile means that the findings depend on more of the file than the entry's key says.
	readsWholeFile bool
}

type cacheKey struct {
	text    string
	context any
}

// fileCache holds the entries of one file. Only those that its latest checks have used are kept.
type fileCache struct {
	earlier, current map[cacheKey]*cacheEntry
	// uses lists each node that has an entry, at its present place.
	uses []cacheUse
}

type cacheUse struct {
	entry *cacheEntry
	at    Place
}

// Cached returns the pass for a costly check of one node, such as the analysis of a hook's script. In an editor, isDue
// is false until the node, the context or a file that the check has read changes. context must be comparable, and hold
// everything else in the file that the check depends on.
func (p *Pass) Cached(node *doc.Node, context any) (inner *Pass, isDue bool) {
	if p.cache == nil {
		return p, true
	}
	at := Place{p.File, node.Span, p.File.Source}
	key := cacheKey{node.Span.In(at.Source.Text), context}
	entry := p.cache.earlier[key]
	isDue = entry == nil || entry.at != at && !entry.canMove()
	if isDue {
		entry, inner = &cacheEntry{at: at}, new(*p)
		inner.FS, inner.findings, inner.entry = recordingFS{p.FS, &entry.read, at.Path()}, &entry.findings, entry
	}
	p.cache.current[key] = entry
	p.cache.uses = append(p.cache.uses, cacheUse{entry, at})
	return inner, isDue
}

// ReadsWholeFile says that a Cached check has looked beyond its node and its context.
func (p *Pass) ReadsWholeFile() {
	if p.entry != nil {
		p.entry.readsWholeFile = true
	}
}

// findings are those of all the entries in use, new or kept. It accepts nil.
func (c *fileCache) findings() (findings []*Finding) {
	if c == nil {
		return nil
	}
	for _, use := range c.uses {
		for _, finding := range use.entry.findings {
			findings = append(findings, use.entry.copyTo(use.at, finding))
		}
	}
	return findings
}

// canMove reports whether the findings still hold when the text around the node changes.
func (e *cacheEntry) canMove() bool {
	inside := !e.readsWholeFile
	for _, finding := range e.findings {
		finding.eachSpanIn(e.at.Path(), func(span *source.Span) {
			inside = inside && e.at.Span.Contains(span.Start) && e.at.Span.Contains(span.End)
		})
	}
	return inside
}

// copyTo gives a finding for the node's present place, in the present text.
func (e *cacheEntry) copyTo(at Place, finding *Finding) *Finding {
	moved := finding.clone()
	moved.eachSpanIn(at.Path(), func(span *source.Span) { *span = span.Shift(at.Span.Start - e.at.Span.Start) })
	for _, place := range moved.places() {
		if place.File == e.at.File {
			place.File, place.Source = at.File, at.Source
		}
	}
	for i, change := range moved.Fix.changes() {
		if change.Base == e.at.Source {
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

// forgetEntriesReading drops those of a file's entries that an edit to the path has outdated.
func (s *Session) forgetEntriesReading(file, path string) {
	maps.DeleteFunc(s.cache[file], func(_ cacheKey, e *cacheEntry) bool { return len(e.read.readersOf(path)) > 0 })
}
