package discover

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"mcplint/lint/source"
)

// maxNestedLinks bounds the work on links that lead to ever more links.
const maxNestedLinks = 2000

// follow descends into a folder that Claude reads, also through a link. It reports whether item is a
// folder, or a link that has been dealt with.
func (w *walker) follow(p *task, item source.DirEntry) bool {
	if item.Type&fs.ModeSymlink == 0 {
		if item.Type.IsDir() {
			w.descend(p)
		}
		return item.Type.IsDir()
	}
	target, err := p.context.fs.RealPath(p.path)
	if errors.Is(err, source.ErrOutside) && w.Targets.isAtOrAbove(p.path) && !w.Targets.Covers(p.path) {
		p.outside = true
		w.descend(p)
		return true
	}
	if err != nil {
		if filepath.Ext(item.Name) != "" && item.Name[0] != '.' {
			return false
		}
		entry := p.entry.at(p.path, item.Name)
		entry.Linked = true
		if !errors.Is(err, source.ErrOutside) && entry.Kind == Skill {
			entry.Stray = BrokenLink
		}
		w.add(p, entry)
		return true
	}
	if !source.IsDir(w.FS, target) {
		return false
	}
	above, _ := w.FS.RealPath(filepath.Dir(p.path))
	// A skill may be a link to the repository that holds it; any other link upward is a loop.
	loops := slices.Contains(p.links, target) || source.Within(target, above) && p.entry.Kind != Skill
	if !loops && (len(p.links) < 2 || w.nestedLinks.Add(1) <= maxNestedLinks) {
		p.links = append(slices.Clip(p.links), target)
		w.recordLink(p.path, target)
		w.descend(p)
	}
	return true
}

// recordLink notes that what is at target is checked under the name of a link.
func (w *walker) recordLink(link, target string) {
	if w.Targets.Covers(link) {
		w.record(func() { w.linked[target] = true })
	}
}

func (w *walker) isLinkedTo(path string) bool {
	if len(w.linked) == 0 {
		return false
	}
	// A link leads to the skill's file, to its folder or to the folder of skills.
	file, _ := w.FS.RealPath(path)
	return w.linked[file] || w.linked[filepath.Dir(file)] || w.linked[filepath.Dir(filepath.Dir(file))]
}
