package review

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// What Claude Code reads and mcplint cannot may allow anything, so a change there counts as wider.

func (p pair) compareUnreadable() {
	for file := range p.now.Own.All(discover.AllKinds &^ (discover.Bundle | discover.ToolList)) {
		why := whyUnreadable(file)
		if why == "" || p.isSameFile(file.Path) {
			continue
		}
		direction := Changed // Claude Code gets nothing from it either
		if file.Err == nil || errors.Is(file.Err, source.ErrOutside) || errors.Is(file.Err, source.ErrTooLarge) {
			direction = Wider
		}
		p.add(direction, Settings, place{file.Path, 1}, p.name(file.Path),
			p.name(file.Path)+" cannot be compared: "+name(why))
	}
}

func whyUnreadable(file *claude.File) string {
	switch {
	case file.Stray != 0:
	case file.Err != nil:
		return source.Cause(file.Err).Error()
	case file.JSON != nil && len(file.JSON.Faults) > 0 && file.JSON.Faults[0].PastLimit:
		return file.JSON.Faults[0].Message
	}
	return ""
}

// isSameFile reports whether both sides know the path, lead it to the same place, and have the same text there.
func (r *reviewer) isSameFile(path string) bool {
	old, _ := r.before.fsys.RealPath(path)
	now, err := r.after.fsys.RealPath(path)
	return r.before.File(path) != nil && (old == now || err != nil) && r.before.text(path) == r.after.text(path)
}

// compareSubmodules reports those that hold configuration, are at another commit and are not checked out.
func (r *reviewer) compareSubmodules() {
	staged := r.base.staged()
	for _, dir := range slices.Sorted(maps.Keys(staged)) {
		if staged[dir] && !source.Exists(r.after.fsys, filepath.Join(dir, ".git")) && r.holdsConfiguration(dir) {
			r.add(Wider, Settings, place{dir, 1}, r.name(dir), "the submodule "+r.name(dir)+
				" is at a new commit, and cannot be compared until `git submodule update --init` has checked it out")
		}
	}
}

// holdsConfiguration judges a folder by its place: within .claude, or as a plugin that a marketplace lists.
func (r *reviewer) holdsConfiguration(dir string) bool {
	for _, project := range r.after.AllProjects() {
		for _, listing := range listingsOf(project.Own) {
			if source.Within(dir, listing.Value) {
				return true
			}
		}
	}
	return slices.Contains(strings.Split(source.Rel(r.base.top, dir), "/"), schema.ClaudeFolder)
}
