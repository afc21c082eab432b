package lint

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
)

// Result is the outcome of a run.
type Result struct {
	// Files counts the files that were linted.
	Files int
	// Findings are ordered by path and place.
	Findings []*Finding
	// Baselined counts the findings that a baseline hid.
	Baselined int
	// Omissions say what was not checked, or not in full. They are ordered by reason and path.
	Omissions []Omission
	// Err joins each *config.Fault and *InternalError. The findings hold all that could still be found.
	Err error
}

// Run lints once.
func Run(ctx context.Context, options Options) *Result { return Open(ctx, options).Result() }

// Result collects all findings.
func (s *Session) Result() *Result {
	result := &Result{Err: s.Err(), Files: s.Files()}
	for _, path := range s.Paths() {
		all := s.unsuppressed(path)
		fresh := s.withoutBaselined(all)
		result.Findings = append(result.Findings, fresh...)
		result.Baselined += len(all) - len(fresh)
		if s.analyses[path] == nil && len(all) > 0 { // such as a README, which counts only once it has a finding
			result.Files++
		}
	}
	result.Omissions = s.omissions()
	return result
}

// Paths lists, in order, the paths that may have findings.
func (s *Session) Paths() []string {
	paths := slices.AppendSeq(s.configPaths(), maps.Keys(s.projectFindings))
	for path, analysis := range s.analyses {
		if len(analysis.findings)+len(analysis.directives) > 0 {
			paths = append(paths, path)
		}
	}
	return union(paths)
}

// Files counts the files that are linted.
func (s *Session) Files() (count int) {
	for path, analysis := range s.analyses {
		if analysis.counts || len(s.projectFindings[path]) > 0 {
			count++
		}
	}
	return count
}

// Err joins the faults of .mcplint.yaml files and of mcplint itself.
func (s *Session) Err() error {
	slices.SortFunc(s.errs, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	// An imposed file is read once for each repository.
	return errors.Join(slices.CompactFunc(slices.Clone(s.errs),
		func(a, b error) bool { return a.Error() == b.Error() })...)
}
