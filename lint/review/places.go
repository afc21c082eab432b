package review

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/source"
)

// place is a line of a file of the working tree.
type place struct {
	path string
	line int
}

func placeIn(text *source.File, span source.Span) place {
	return place{text.Path, text.Position(span.Start, source.Bytes).Line}
}

func placeOfProblem(problem *claude.Problem) place { return placeIn(problem.File.Source, problem.Span) }

// placeOf is where a fact of the working tree is written.
func placeOf(fact *effect.Fact) place {
	switch {
	case fact.Node != nil:
		return placeIn(fact.File.Source, fact.Node.Head())
	case fact.File != nil:
		return place{fact.File.Path, 1}
	}
	return place{fact.Path, 1}
}

// locate gives the place of a difference and, if a fact is lost to something else than its removal, a clause for that.
func (p pair) locate(d effect.Difference) (at place, because string) {
	if d.After != nil {
		if old := p.before.File(d.After.Path); d.Before == nil && old != nil && old.Dropped != nil {
			because = ", because " + p.name(old.Path) + " loads again"
		}
		return placeOf(d.After), because
	}
	file := p.after.File(d.Before.Path)
	if file != nil && file.Dropped != nil && file.Source != nil {
		return placeOfProblem(file.Dropped), ", because " + p.name(file.Path) + " is dropped: " +
			name(file.Dropped.String())
	}
	if file != nil && file.Err != nil {
		return place{file.Path, 1}, ", as far as mcplint can read " + p.name(file.Path)
	}
	if file == nil || file.Tree == nil || d.Before.Node == nil {
		return place{d.Before.Path, 1}, ""
	}
	holder := survivor(d.Before.Node, file.Tree)
	if problem := file.Settings.Ignores(holder); problem != nil {
		return placeOfProblem(problem), ", because " + name(problem.String())
	}
	return placeIn(file.Source, holder.Head()), ""
}

// survivor is the innermost value of a new tree that has the keys of an old node or of one around it.
func survivor(old, tree *doc.Node) *doc.Node {
	var outward []*doc.Node
	for ; old.Parent != nil; old = old.Parent {
		outward = append(outward, old)
	}
	for _, step := range slices.Backward(outward) {
		if !step.IsMember() || tree.Get(step.Key) == nil {
			break
		}
		tree = tree.Get(step.Key)
	}
	return tree
}
