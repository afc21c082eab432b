package fix

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// checkPaths checks which files a fix touches, regardless of what it writes.
func (t *trial) checkPaths(finding *lint.Finding) objection {
	changes, repo := finding.Fix.Changes, finding.File.Root.Repo
	names := map[string]string{}
	for _, change := range changes {
		for _, path := range pathsOf(change) {
			if o := t.checkPath(path, repo); o.reason != "" {
				return o
			}
			if other := names[t.realPath(path)]; other != "" && other != path {
				return declined(rel(finding, other) + " and " + rel(finding, path) + " are the same file")
			}
			names[t.realPath(path)] = path
		}
		if change.Base == nil || change.Op == lint.Create {
			continue
		}
		switch rewrites := change.Op == lint.Edit || change.Op == lint.Recode; {
		case rewrites && change.Base.Mode != 0 && change.Base.Mode&0o200 == 0:
			return declined(rel(finding, change.Path) + " is read-only")
		case change.Op != lint.MakeExecutable && hasHardLink(change.Path):
			return declined(rel(finding, change.Path) + " has a hard link, which would break")
		}
	}
	if !finding.Fix.Safe {
		return t.checkOtherClients(finding)
	}
	return t.checkSafePath(finding)
}

// checkSafePath requires a safe fix to change a single file, in place.
func (t *trial) checkSafePath(finding *lint.Finding) objection {
	changes, repo := finding.Fix.Changes, finding.File.Root.Repo
	first := changes[0]
	switch target := t.realPath(first.Path); {
	case len(changes) > 1 || !isInPlace(first):
		return notSafe("it moves, makes or removes a file")
	case first.Path != finding.Path() && t.session.File(first.Path) != nil:
		return notSafe("it changes another file")
	case target != first.Path && isOtherProgramsFile(t.asWritten(finding, first.Path), target):
		return notSafe("it writes through a link to another program's file, " +
			source.Rel(t.realPath(repo), target))
	}
	return objection{}
}

// changesSamePaths reports whether checkPaths gives the same result for both fixes, as for many edits to one file.
func changesSamePaths(a, b *lint.Finding) bool {
	return a.File == b.File && a.Fix.Safe == b.Fix.Safe &&
		slices.EqualFunc(a.Fix.Changes, b.Fix.Changes, func(x, y lint.Change) bool {
			return x.Op == y.Op && x.Path == y.Path && x.To == y.To
		})
}

func (t *trial) checkPath(path, repo string) objection {
	if repo != "" && !source.Within(t.realPath(repo), t.realPath(path)) {
		return declined(source.Rel(repo, path) + ": " + errOutside.Error())
	}
	// A repository within another is changed only where the user has named it.
	own := t.repositoryOf(filepath.Dir(t.realPath(path)))
	if own == "" {
		return objection{}
	}
	within := false
	for _, target := range t.session.Options().Paths {
		target = t.realPath(target)
		if source.Within(own, target) {
			return objection{}
		}
		within = within || source.Within(target, own) && t.repositoryOf(target) != ""
	}
	isNested := repo != "" && own != t.realPath(repo) && source.Within(t.realPath(repo), own)
	if within || isNested {
		return declined("it would reach into " + filepath.Base(own) + ", which is a submodule or another repository")
	}
	return objection{}
}

func isInPlace(change lint.Change) bool {
	return change.Op == lint.Edit || change.Op == lint.Recode || change.Op == lint.MakeExecutable
}

// isOtherProgramsFile reports whether a link's target is another program's configuration, and not a plain file or a
// dotfiles copy. Of the path elements in which the target differs, the last that names a program decides.
func isOtherProgramsFile(path, target string) bool {
	if filepath.Ext(path) != filepath.Ext(target) && filepath.Ext(path) != "" {
		return true
	}
	for step := range discover.Ancestors(target) {
		name := strings.ToLower(filepath.Base(step))
		stem, _, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
		isHiddenFolder := step != target && name[0] == '.'
		switch {
		case source.Within(step, path), strings.Contains(name, "claude"), strings.Contains(name, "dotfiles"):
			return false
		case isOtherProgram(stem), filepath.Base(step) == schema.AgentsMDFileName, isHiddenFolder:
			return true
		}
	}
	return false
}

// isOtherProgram knows the agents and editors whose files and folders do not start with a dot everywhere.
func isOtherProgram(name string) bool {
	return name == "code" || name == "vscode" || name == "zed" || discover.RoleOf(name)&discover.OtherAgent != 0
}
