package explain

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// mostHeldBack is how many items of one kind are listed.
const mostHeldBack = 8

// HeldBack lists the part of Loaded that no finding tells of: what is sound, and yet not at hand in a session.
// It writes nothing if there is none.
func HeldBack(project *claude.Project, view View) error {
	s := lister{view, project, project.SkillListing()}
	var kinds []branch
	p := view.page()
	for _, kind := range []struct {
		title styled
		items []*item
	}{
		{"Settings", s.settingsElsewhere()},
		{"Hooks", s.hooks()},
		{"Skills and commands", s.definitions(project.Skills(), 0, nil)},
		{"Agents", s.definitions(project.Agents(), 0, nil)},
		{"Plugins", s.plugins()},
		{"Memory", s.memory()},
	} {
		items := heldBack(kind.items)
		branches := p.branches(items[:min(len(items), mostHeldBack)])
		if more := len(items) - mostHeldBack; more > 0 {
			branches = append(branches, branch{label: styled("and " + phrase.Counted(more, "other"))})
		}
		if branches != nil {
			kinds = append(kinds, branch{kind.title, branches})
		}
	}
	if kinds != nil {
		p.heading("Held back", " in a session that starts here (`mcplint explain loaded --user` shows all that loads)")
		p.tree(kinds, "")
	}
	return p.out.Flush()
}

// heldBack picks the items that come with a reason, at any depth. What is broken has its finding.
func heldBack(items []*item) (held []*item) {
	for _, entry := range items {
		isFault := slices.Contains([]string{stateIgnored, stateDead, stateBroken, stateUnseen}, entry.State)
		if entry.Why != "" && !isFault {
			alone := *entry
			alone.Imports, alone.Ignored = nil, nil
			held = append(held, &alone)
		}
		held = append(held, heldBack(entry.Imports)...)
	}
	return held
}

// settingsElsewhere lists the settings of the projects above and below the session's folder.
func (s lister) settingsElsewhere() (items []*item) {
	files := s.project.SettingsAbove()
	for _, folder := range s.project.Nested {
		if folder.Scope == schema.Project && !folder.InTemplate(folder.Dir) {
			files = slices.AppendSeq(files, folder.Loaded(discover.Settings))
		}
	}
	for _, file := range files {
		items = append(items, s.item(file, source.Span{}, "", stateOff, onlyFromOwnFolder))
	}
	return items
}
