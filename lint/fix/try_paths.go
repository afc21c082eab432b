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

// checkPaths judges a fix by the files that it changes, whatever it writes there.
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

// checkSafePath holds a safe fix to one file, which it changes in place.
func (t *trial) checkSafePath(finding *lint.Finding) objection {
	changes, repo := finding.Fix.Changes, finding.File.Root.Repo
	first := changes[0]
	switch target := t.realPath(first.Path); {
	case len(changes) > 1 || !isInPlace(first):
		return notSafe("it moves, makes or removes a file")
	case first.Path != finding.Path() && t.session.File(first.Path) != nil:
		return notSafe("it changes another file")
	case target != first.Path && isAnotherPrograms(t.unlinked(finding, first.Path), target):
		return notSafe("it writes through a link to another program's file, " +
			source.Rel(t.realPath(repo), target))
	}
	return objection{}
}

// changesSamePaths reports whether checkPaths judges two fixes alike, as it does the many edits to one file.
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
	if within || repo != "" && own != t.realPath(repo) && source.Within(t.realPath(repo), own) {
		return declined("it would reach into " + filepath.Base(own) + ", which is a submodule or another repository")
	}
	return objection{}
}

func isInPlace(change lint.Change) bool {
	return change.Op == lint.Edit || change.Op == lint.Recode || change.Op == lint.MakeExecutable
}

// pathsOf lists the paths that the changes touch.
func pathsOf(changes ...lint.Change) (paths []string) {
	for _, change := range changes {
		paths = append(paths, change.Path)
		if change.Op == lint.Move {
			paths = append(paths, change.To)
		}
	}
	return paths
}

// rel shortens a path for the reason of an objection.
func rel(finding *lint.Finding, path string) string { return source.Rel(finding.File.Root.Dir, path) }

// realPath resolves the links in a path, which need not exist.
func (t *trial) realPath(path string) string {
	if _, known := t.realPaths[path]; !known && path != "" {
		t.realPaths[path] = source.ResolveLinks(t.fsys, path)
	}
	return t.realPaths[path]
}

// realEntry resolves the links above a path. Its own name stays, since removing a link leaves its target alone.
func (t *trial) realEntry(path string) string {
	return filepath.Join(t.realPath(filepath.Dir(path)), filepath.Base(path))
}

// unlinked is where a path would lie if it had no link below the folder of the finding's project.
func (t *trial) unlinked(finding *lint.Finding, path string) string {
	root := finding.File.Root
	if root.Repo == "" {
		return path
	}
	return filepath.Join(t.realPath(root.Repo), source.Rel(root.Repo, path))
}

// repositoryOf is the nearest folder at or above a real path that has a .git, or "".
func (t *trial) repositoryOf(path string) string {
	repo, known := t.repos[path]
	if !known {
		if source.Exists(t.fsys, filepath.Join(path, ".git")) {
			repo = path
		} else if above := filepath.Dir(path); above != path {
			repo = t.repositoryOf(above)
		}
		t.repos[path] = repo
	}
	return repo
}

// isAnotherPrograms tells a link into another program's configuration from one into a plain folder or into dotfiles.
// Of the names in which the target differs, the last that names a program decides.
func isAnotherPrograms(path, target string) bool {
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
		case slices.Contains(otherPrograms, stem), filepath.Base(step) == schema.AgentsMDFileName, isHiddenFolder:
			return true
		}
	}
	return false
}

// otherPrograms are names of their files and folders that do not start with a dot everywhere.
var otherPrograms = []string{"code", "codex", "copilot", "cursor", "gemini", "opencode", "vscode", "windsurf", "zed"}
