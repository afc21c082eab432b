package lint

import (
	"context"
	"maps"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Options are those that the session was opened with.
func (s *Session) Options() Options { return s.options }

// Configs lists the .mcplint.yaml files that were read, in no order.
func (s *Session) Configs() []*config.Config { return s.configs }

// AllProjects is Projects with those that stand alone, such as a repository's copy of managed settings.
func (s *Session) AllProjects() []*claude.Project {
	return slices.SortedFunc(maps.Values(s.projects),
		func(a, b *claude.Project) int { return a.Own.Compare(b.Own.Root) })
}

// ProjectOf returns the view from a root, or nil. The root may be another session's.
func (s *Session) ProjectOf(root *discover.Root) *claude.Project {
	if project := s.projects[root]; project != nil {
		return project
	}
	if s.byPlace == nil {
		s.byPlace = make(map[rootPlace]*claude.Project, len(s.projects))
		for own, project := range s.projects {
			s.byPlace[placeOf(own)] = project
		}
	}
	return s.byPlace[placeOf(root)]
}

type rootPlace struct {
	dir        string
	scope      schema.Scope
	standalone bool
}

func placeOf(root *discover.Root) rootPlace { return rootPlace{root.Dir, root.Scope, root.Standalone} }

// Remodel builds the model of the same paths on another file system, and runs no check. If that differs from the
// session's only in the text of the edited files, only they are read. With edited nil, anything may differ.
func (s *Session) Remodel(ctx context.Context, fsys source.FS, edited []string) *Session {
	options := s.options
	options.FS, options.ModelOnly = fsys, true
	if edited == nil {
		return Open(ctx, options)
	}
	other := &Session{options: options, targets: s.targets, analyses: maps.Clone(s.analyses)}
	for _, path := range edited {
		old := s.File(path)
		if old == nil {
			continue
		}
		other.analyse(old.Entry)
		if !discover.SameLayout(old.Kind, old.Tree, other.File(path).Tree) {
			return Open(ctx, options)
		}
	}
	other.assemble(slices.SortedFunc(maps.Keys(s.projects), (*discover.Root).Compare))
	return other
}
