package lint

import (
	"cmp"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// Omission is a path within the run's targets that was not checked, or not in full.
type Omission struct {
	Path   string
	Reason Reason
}

// Reason is the cause of an Omission. Its text is part of the JSON output.
type Reason string

// The first two concern a path that was named, and the others a folder with configuration.
const (
	UnknownKind Reason = "unknown-kind"
	Excluded    Reason = "excluded"
	TestData    Reason = "test-data"
	OldCopy     Reason = "old-copy"
	OtherAgent  Reason = "other-agent"
	Template    Reason = "template"
)

func reasonOf(role discover.Role) Reason {
	switch {
	case role&discover.TestData != 0:
		return TestData
	case role&discover.OldCopy != 0:
		return OldCopy
	case role&discover.OtherAgent != 0:
		return OtherAgent
	}
	return Template
}

func (s *Session) omissions() (omissions []Omission) {
	for dir, role := range s.omitted {
		omissions = append(omissions, Omission{dir, reasonOf(role)})
	}
	for _, path := range union(s.options.Paths) {
		if reason := s.whyUnchecked(path); reason != "" {
			omissions = append(omissions, Omission{path, reason})
		}
	}
	slices.SortFunc(omissions, func(a, b Omission) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Path, b.Path))
	})
	return omissions
}

// whyUnchecked is "" for a named path that was checked: as one of Claude's files, a script, an import or .mcplint.yaml.
func (s *Session) whyUnchecked(path string) Reason {
	isDir := source.IsDir(s.options.FS, path)
	excludes := (*config.Config).ExcludesFile
	if isDir {
		excludes = (*config.Config).ExcludesFolder
	}
	for _, settings := range s.configs {
		if excludes(settings, path) {
			return Excluded
		}
		if settings.Source != nil && settings.Source.Path == path {
			return ""
		}
	}
	if analysis := s.analyses[path]; isDir || analysis != nil && analysis.counts {
		return ""
	}
	if len(s.projectFindings[path]) > 0 || s.isScriptOrImport(path) || s.hasFindingAbout(path) {
		return ""
	}
	return UnknownKind
}

// isScriptOrImport leaves out a file that a check across files has only searched.
func (s *Session) isScriptOrImport(path string) bool {
	if slices.ContainsFunc(s.read.readersOf(path), func(reader string) bool { return reader != acrossFiles }) {
		return true
	}
	project := s.Project(path)
	return s.Reads(path) && project != nil &&
		slices.ContainsFunc(project.OwnMemory(), func(file *claude.MemoryFile) bool { return file.Path == path })
}
