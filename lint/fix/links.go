package fix

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// links finds the links that a move would break. It searches a repository only once a fix moves something in it.
type links struct {
	fsys source.FS
	// into holds, for each repository, the links that lead to a real path or below it.
	into map[string]map[string][]string
}

func newLinks(fsys source.FS) *links { return &links{fsys, map[string]map[string][]string{}} }

// check refuses a batch that moves or deletes what a link from elsewhere leads to.
func (l *links) check(b *batch) error {
	repo := b.repo()
	for _, change := range b.changes {
		if change.Op != lint.Move && change.Op != lint.Delete || repo == "" {
			continue
		}
		if l.into[repo] == nil {
			l.into[repo] = map[string][]string{}
			l.search(repo, l.into[repo])
		}
		// Its own name stays unresolved, since moving a link leaves its target alone.
		dir, _ := l.fsys.RealPath(filepath.Dir(change.Path))
		for _, link := range l.into[repo][filepath.Join(dir, filepath.Base(change.Path))] {
			if !source.Within(change.Path, link) {
				return fmt.Errorf("the link %s would break", source.Rel(repo, link))
			}
		}
	}
	return nil
}

func (l *links) search(dir string, into map[string][]string) {
	entries, _ := l.fsys.ReadDir(dir) // a folder that cannot be listed shows no link
	for _, entry := range entries {
		switch {
		case entry.Type.IsDir() && entry.Name != ".git" && entry.Name != "node_modules":
			l.search(filepath.Join(dir, entry.Name), into)
		case entry.Type&fs.ModeSymlink != 0:
			link := filepath.Join(dir, entry.Name)
			if target, err := l.fsys.RealPath(link); err == nil {
				for above := range discover.Ancestors(target) {
					into[above] = append(into[above], link)
				}
			}
		}
	}
}
