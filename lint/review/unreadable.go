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

// compareUnreadable reports changed files that mcplint cannot read. If Claude Code can, they may allow anything, so
// they count as wider.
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
		p.add(direction, Settings, topOf(file.Path), p.asPath(file.Path),
			p.asPath(file.Path)+" cannot be compared: "+asName(why))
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

// isSameFile reports whether the path is a configuration file with the same link target and text on both sides.
func (r *reviewer) isSameFile(path string) bool {
	old, _ := r.before.fsys.RealPath(path)
	now, err := r.after.fsys.RealPath(path)
	return r.before.File(path) != nil && (old == now || err != nil) && r.before.text(path) == r.after.text(path)
}

// compareSubmodules reports submodules with configuration that are at a new commit but not checked out.
func (r *reviewer) compareSubmodules() {
	staged := r.base.staged()
	for _, dir := range slices.Sorted(maps.Keys(staged)) {
		if staged[dir] && !source.Exists(r.after.fsys, filepath.Join(dir, ".git")) && r.holdsConfiguration(dir) {
			r.add(Wider, Settings, topOf(dir), r.asPath(dir), "the submodule "+r.asPath(dir)+
				" is at a new commit, and cannot be compared until `git submodule update --init` has checked it out")
		}
	}
}

// holdsConfiguration reports whether a folder lies within .claude, or holds a plugin that a marketplace lists.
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
