package fix

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// checkLinks declines a fix that moves content out of a symlink's target.
func (t *trial) checkLinks(finding *lint.Finding, transfers []transfer) objection {
	if transfers == nil {
		return objection{}
	}
	links := t.linksIn(cmp.Or(finding.File.Root.Repo, finding.File.Root.Dir))
	var broken []reference
	for _, change := range finding.Fix.Changes {
		if change.Op != lint.Move && change.Op != lint.Delete {
			continue
		}
		if t.isLink(change.Path) {
			return breaksLink(finding, change.Path)
		}
		broken = slices.Concat(broken, links.below[t.realPath(change.Path)], links.to[t.realPath(change.Path)])
	}
	for _, moved := range transfers {
		for left := range discover.Ancestors(t.realEntry(moved.from)) {
			if source.Within(left, t.realEntry(moved.to)) {
				break
			}
			broken = append(broken, links.to[left]...)
		}
	}
	if len(broken) > 0 {
		return declined("the link " + rel(finding, broken[0].from) + " would lose it")
	}
	return objection{}
}

func breaksLink(finding *lint.Finding, link string) objection {
	return declined(rel(finding, link) + " is a link, which would break")
}

// linksIn returns the symlinks below a folder. It walks the folder on first use.
func (t *trial) linksIn(dir string) *referenceIndex {
	if t.links[dir] == nil {
		t.links[dir] = newReferenceIndex()
		t.searchLinks(dir, t.links[dir])
	}
	return t.links[dir]
}

func (t *trial) searchLinks(dir string, links *referenceIndex) {
	entries, _ := t.fsys.ReadDir(dir) // a folder that cannot be listed shows no link
	for _, entry := range entries {
		switch {
		case entry.Type.IsDir() && discover.RoleOf(entry.Name)&discover.Installed == 0:
			t.searchLinks(filepath.Join(dir, entry.Name), links)
		case entry.Type&fs.ModeSymlink != 0:
			link := filepath.Join(dir, entry.Name)
			if target, err := t.fsys.RealPath(link); err == nil {
				links.add(reference{from: link, target: target})
			}
		}
	}
}
