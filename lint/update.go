package lint

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// Update lints again whatever the edits can affect, and returns the paths whose findings may have changed. If an edit
// can change which files are found, it reloads everything.
func (s *Session) Update(ctx context.Context, edited ...string) []string {
	if slices.ContainsFunc(edited, s.mayChangeWalk) {
		return s.reload(ctx)
	}
	s.errs = slices.DeleteFunc(s.errs, func(err error) bool { return errors.As(err, new(*InternalError)) })
	changed := s.configPaths()
	var revisions []revision
	var readers []string
	for _, path := range edited {
		for _, reader := range s.read.readersOf(path) {
			readers = append(readers, reader)
			s.forgetEntriesReading(reader, path)
		}
	}
	// A file's own checks may have read another as a script, or as the target of a fix.
	for _, path := range union(edited, readers) {
		old := s.File(path)
		if old == nil {
			continue
		}
		changed = append(changed, path)
		if !slices.Contains(edited, path) && !old.IsSummary() {
			// Its model depends on no other file, so the checks across files would see nothing new.
			s.analyses[old.Path].findings = s.ownFindings(old)
			continue
		}
		s.analyse(old.Entry)
		file := s.File(old.Path)
		if !discover.SameLayout(file.Kind, old.Tree, file.Tree) {
			return s.reload(ctx)
		}
		s.projects[file.Root].Own.Replace(file)
		revisions = append(revisions, revision{old, file.ChangeFrom(old)})
	}
	for _, project := range s.projects {
		project.Reindex()
	}
	readAcross := slices.Contains(readers, acrossFiles)
	stale := sliceutil.Filter(s.runs, func(run *projectRun) bool {
		return readAcross || slices.ContainsFunc(revisions, run.outdatedBy)
	})
	before := pathsOf(stale)
	s.runProjectChecks(ctx, stale)
	return union(before, pathsOf(stale), changed)
}

// reload walks and lints everything again. It returns the paths whose findings may have changed.
func (s *Session) reload(ctx context.Context) []string {
	before := s.Paths()
	s.load(ctx)
	return union(before, s.Paths())
}

func (s *Session) mayChangeWalk(path string) bool {
	name := filepath.Base(path)
	affectsWalk := slices.Contains([]string{".gitignore", ".gitmodules", config.FileName}, name) ||
		discover.IsInstallRecord(name)
	return s.analyses[path] == nil && (affectsWalk || !s.Reads(path))
}

// revision is a file that has been read again.
type revision struct {
	old    *claude.File
	change claude.Change
}

func (r *projectRun) outdatedBy(edit revision) bool {
	matters := edit.change == claude.AnyChange || edit.change == claude.ProseChange && r.check.ReadsProse
	reads := r.check.Kinds&edit.old.Kind != 0 && r.sees(edit.old.Root)
	return matters && reads || r.mentions(edit.old)
}

// sees is false for a project that is neither above nor below the run's own.
func (r *projectRun) sees(root *discover.Root) bool {
	own := r.project.Own
	return root.Scope != schema.Project || own.Scope != schema.Project || source.Within(own.Dir, root.Dir) ||
		source.Within(root.Dir, own.Dir)
}

// mentions reports whether a finding of the run has a place in the file.
func (r *projectRun) mentions(file *claude.File) bool {
	return slices.ContainsFunc(r.findings, func(finding *Finding) bool {
		return finding.File == file ||
			slices.ContainsFunc(finding.Related, func(other Related) bool { return other.File == file })
	})
}

func pathsOf(runs []*projectRun) (paths []string) {
	for _, run := range runs {
		for _, finding := range run.findings {
			paths = append(paths, finding.Path())
		}
	}
	return paths
}
