package fix

import (
	"cmp"
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/effect"
	"mcplint/lint/source"
)

// contested are the facts that a change elsewhere can end, and that guard something or can take another's place.
const contested = effect.Rule | effect.Setting | effect.Hook | effect.Server | effect.Agent

// checkProjects compares what is in effect in the projects that see the fixes. None may end a guard that it does not
// itself edit, and a safe one may end nothing. One model serves the fixes of all projects.
func (t *trial) checkProjects(findings []*lint.Finding) {
	findings = slices.DeleteFunc(findings, func(finding *lint.Finding) bool { return !t.mayEndOthers(finding) })
	// A file that loads again does what it says, which may be to override another.
	mayOverride := func(finding *lint.Finding) bool { return !t.isSafe(finding) || t.mendsDrop(finding) }
	t.compareProjects(slices.DeleteFunc(slices.Clone(findings), mayOverride), true)
	if findings = t.wanted(findings); slices.ContainsFunc(findings, mayOverride) {
		t.compareProjects(findings, false)
	}
}

func (t *trial) compareProjects(findings []*lint.Finding, mustKeepAll bool) {
	var groups [][]*lint.Finding
	var watchers [][]watcher
	for _, group := range groupBy(findings, func(finding *lint.Finding) *discover.Root { return finding.File.Root }) {
		if watching := t.watchersOf(group[0].File.Root, mustKeepAll); watching != nil {
			groups, watchers = append(groups, group), append(watchers, watching)
		}
	}
	t.findCulprits(groups, func(sets [][]*lint.Finding) []objection {
		all := slices.Concat(sets...)
		after := t.session.Remodel(t.ctx, t.overlayWith(all), onlyEdited(all))
		objections := make([]objection, len(sets))
		for i, set := range sets {
			for j := 0; j < len(watchers[i]) && set != nil && objections[i].reason == ""; j++ {
				w := watchers[i][j]
				now := after.ProjectOf(w.project.Own.Root)
				objections[i] = cmp.Or(checkNames(w.facts, w.project, now),
					judgeLosses(set, w.facts, contestedIn(now), mustKeepAll))
			}
		}
		return objections
	})
}

// mayEndOthers is false for an edit to text that decides nothing about other files and holds no hook.
func (t *trial) mayEndOthers(finding *lint.Finding) bool {
	return slices.ContainsFunc(finding.Fix.Changes, func(change lint.Change) bool {
		if !isInPlace(change) {
			return true
		}
		file := t.session.File(change.Path)
		return file != nil && (file.Kind&(discover.JSONKinds|discover.Agent) != 0 || file.Hooks != nil)
	})
}

// watcher is a project with what it has to lose.
type watcher struct {
	project *claude.Project
	facts   []effect.Fact
}

// watchersOf lists the projects that could lose by the fixes of one root: its own or, for the user's files, all.
func (t *trial) watchersOf(root *discover.Root, mustKeepAll bool) (watchers []watcher) {
	projects := []*claude.Project{t.session.ProjectOf(root)}
	if root.Repo == "" {
		projects = t.session.Projects()
	}
	for _, project := range projects {
		facts := contestedIn(project)
		if len(facts) > 0 && (mustKeepAll || slices.ContainsFunc(facts, isGuard)) {
			watchers = append(watchers, watcher{project, facts})
		}
	}
	return watchers
}

// isGuard leaves out what limits only one agent, which goes with that agent's name.
func isGuard(fact effect.Fact) bool { return fact.Guards() && fact.Kind != effect.Agent }

func contestedIn(project *claude.Project) []effect.Fact {
	facts := withoutQuotes(effect.Of(project, contested))
	for i := range facts {
		if facts[i].Kind == effect.Hook {
			facts[i].Owner = "" // a skill keeps its hooks under another name
		}
	}
	return facts
}

// onlyEdited lists the files of the fixes, or is nil if one of them changes which files there are.
func onlyEdited(findings []*lint.Finding) (paths []string) {
	for _, finding := range findings {
		for _, change := range finding.Fix.Changes {
			if !isInPlace(change) {
				return nil
			}
			paths = append(paths, change.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func judgeLosses(set []*lint.Finding, before, after []effect.Fact, mustKeepAll bool) (o objection) {
	edited := editsInPlace(set)
	isCovered := coverOf(after)
	for _, d := range effect.Compare(before, after) {
		lost := d.Before
		if lost == nil || lost.Node != nil && edited[lost.Path].touch(extentOf(lost)) || isCovered(lost) {
			continue
		}
		if isGuard(*lost) && (d.After == nil || !d.After.Guards()) {
			return declined("it would end " + describe(lost) + " of " + rel(set[0], lost.Path))
		}
		if mustKeepAll && o.reason == "" {
			o = notSafe("it changes " + describe(lost) + " of " + rel(set[0], lost.Path) + ", which is in effect")
		}
	}
	return o
}

// editsInPlace gives the places that are edited by the fixes that change one file alone, and so say what they change.
func editsInPlace(findings []*lint.Finding) map[string]spans {
	edits := map[string][]source.Edit{}
	for _, finding := range findings {
		if changes := finding.Fix.Changes; len(changes) == 1 {
			edits[changes[0].Path] = append(edits[changes[0].Path], changes[0].Edits...)
		}
	}
	edited := make(map[string]spans, len(edits))
	for path := range edits {
		edited[path] = spansOf(edits[path])
	}
	return edited
}

// extentOf is the text that makes a fact what it is. That of a hook includes its matcher.
func extentOf(fact *effect.Fact) source.Span {
	if fact.Handler != nil {
		return fact.Handler.Group.Node.Span
	}
	return fact.Node.Whole()
}
