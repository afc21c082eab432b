package lint

import (
	"context"
	"maps"
	"slices"

	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// Remodel builds the model of the same paths on another file system, without running any check. If only the text of
// some files differs, edited lists them and only they are read again. With edited nil, everything is.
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
