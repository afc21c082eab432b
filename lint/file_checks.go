package lint

import (
	"fmt"

	"github.com/sourcegraph/conc/panics"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// analysis is what is kept of one file's own checks.
type analysis struct {
	file       *claude.File
	findings   []*Finding
	directives []directive
	// counts means that the file is among those linted. It is false for one that was read only for the model, or that
	// turned out to be another program's.
	counts bool
}

// InternalError is a panic in mcplint. The other checks still run.
type InternalError struct {
	Path  string
	Panic *panics.Recovered
}

func (e *InternalError) Error() string {
	return fmt.Sprintf("a fault in mcplint itself stopped a check of %s; please report it: %v\n%s", e.Path,
		e.Panic.Value, e.Panic.Stack)
}

func (s *Session) guard(path string, work func()) {
	if recovered := panics.Try(work); recovered != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.errs = append(s.errs, &InternalError{path, recovered})
	}
}

// analyse reads a file and runs its checks. Of some files only a summary outlives it.
func (s *Session) analyse(entry discover.Entry) {
	a := &analysis{}
	fsys := s.options.FS
	if entry.Linked {
		fsys = s.fs(entry.Root)
	}
	s.guard(entry.Path, func() { a.file = claude.Load(fsys, entry) })
	switch {
	case a.file == nil:
		a.file = claude.Failed(entry)
	case s.wants(a.file):
		a.findings = s.ownFindings(a.file)
		a.directives = directivesOf(a.file)
		a.counts = len(a.findings) > 0 || entry.Stray == 0 && !a.file.IsForeign()
	default:
		a.findings = s.findingsAboutTargets(a.file)
		a.counts = len(a.findings) > 0
	}
	// The commands that explain one session would only read the text again.
	if !s.options.ModelOnly || !s.options.StartHere {
		a.file.Summarize()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// Two plugins may list one file, and are walked in no order. It counts as the inner one's.
	if other := s.analyses[entry.Path]; other == nil || other.file.Root.Compare(entry.Root) <= 0 {
		s.analyses[entry.Path] = a
	}
}

func (s *Session) ownFindings(file *claude.File) []*Finding {
	fsys := &rememberingFS{recordingFS: recordingFS{s.fs(file.Root), &s.read, file.Path}}
	var cache *fileCache
	if s.cache != nil && file.Hooks != nil {
		s.mu.Lock()
		cache = &fileCache{earlier: s.cache[file.Path], current: map[cacheKey]*cacheEntry{}}
		s.cache[file.Path] = cache.current
		s.mu.Unlock()
	}
	return append(s.checkFile(file, fsys, cache), s.checkInline(file, fsys)...)
}

func (s *Session) checkFile(file *claude.File, fsys source.FS, cache *fileCache) (findings []*Finding) {
	pass := &Pass{File: file, Root: file.Root, Target: file.Target(), FS: fsys, findings: &findings,
		options: &s.options, cache: cache}
	for _, check := range s.fileChecks {
		if check.reads(file) {
			s.guard(file.Path, func() { check.File(pass) })
		}
	}
	findings = append(findings, cache.findings()...)
	pass.excuseOwnWarnings(findings)
	s.finish(findings)
	return findings
}

func (c *Check) reads(file *claude.File) bool {
	switch {
	case c.Kinds&file.Kind == 0, file.Root.HoldsStandaloneSkills() && !c.StandaloneSkills:
		return false
	case c.Always:
		return true
	case file.Stray != 0:
		return c.Strays && (file.Err == nil || file.Stray == discover.BrokenLink)
	}
	return !c.Strays && file.Parsed()
}
