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

// pointer is a link, or a path that is written in a file.
type pointer struct {
	from, target string
	// relative is the path as it is written, if it starts in the folder of from.
	relative string
}

// pointers finds those that concern a file or a folder.
type pointers struct {
	// to holds them by their target, below by each folder above that, and within by their own file and each folder
	// above.
	to, below, within map[string][]pointer
}

func newPointers() *pointers {
	return &pointers{map[string][]pointer{}, map[string][]pointer{}, map[string][]pointer{}}
}

func (p *pointers) add(added pointer) {
	p.to[added.target] = append(p.to[added.target], added)
	for above := range discover.Ancestors(filepath.Dir(added.target)) {
		p.below[above] = append(p.below[above], added)
	}
	for above := range discover.Ancestors(added.from) {
		p.within[above] = append(p.within[above], added)
	}
}

// checkLinks declines a fix that takes text out of a file or a folder that a link leads to.
func (t *trial) checkLinks(finding *lint.Finding, transfers []transfer) objection {
	if transfers == nil {
		return objection{}
	}
	links := t.linksIn(cmp.Or(finding.File.Root.Repo, finding.File.Root.Dir))
	var losers []pointer
	for _, change := range finding.Fix.Changes {
		if change.Op != lint.Move && change.Op != lint.Delete {
			continue
		}
		if t.isLink(change.Path) {
			return declined(rel(finding, change.Path) + " is a link, which would break")
		}
		losers = slices.Concat(losers, links.below[t.place(change.Path)], links.to[t.place(change.Path)])
	}
	for _, moved := range transfers {
		for left := range discover.Ancestors(t.entryOf(moved.from)) {
			if source.Within(left, t.entryOf(moved.to)) {
				break
			}
			losers = append(losers, links.to[left]...)
		}
	}
	if len(losers) > 0 {
		return declined("the link " + rel(finding, losers[0].from) + " would lose it")
	}
	return objection{}
}

// linksIn searches a folder only once a fix moves something in it.
func (t *trial) linksIn(dir string) *pointers {
	if t.links[dir] == nil {
		t.links[dir] = newPointers()
		t.searchLinks(dir, t.links[dir])
	}
	return t.links[dir]
}

func (t *trial) searchLinks(dir string, links *pointers) {
	entries, _ := t.fsys.ReadDir(dir) // a folder that cannot be listed shows no link
	for _, entry := range entries {
		switch {
		case entry.Type.IsDir() && entry.Name != ".git" && entry.Name != "node_modules":
			t.searchLinks(filepath.Join(dir, entry.Name), links)
		case entry.Type&fs.ModeSymlink != 0:
			link := filepath.Join(dir, entry.Name)
			if target, err := t.fsys.RealPath(link); err == nil {
				links.add(pointer{from: link, target: target})
			}
		}
	}
}
