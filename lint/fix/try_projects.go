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

// kindsAtStake are the kinds of fact that a change elsewhere can end, and that guard something or can take
// another's place.
const kindsAtStake = effect.Rule | effect.Setting | effect.Hook | effect.Server | effect.Agent

// mustKeep says which of the facts in effect a fix may not end.
type mustKeep uint8

const (
	keepGuards mustKeep = iota
	keepAll
)

// checkProjects compares what is in effect in the projects that see the fixes. None may end a guard that it does not
// itself edit, and a safe one may end nothing. One model serves the fixes of all projects.
func (t *trial) checkProjects(findings []*lint.Finding) {
	findings = slices.DeleteFunc(findings, func(finding *lint.Finding) bool { return !t.mayEndOthers(finding) })
	// A file that loads again does what it says, which may be to override another.
	mayOverride := func(finding *lint.Finding) bool { return !t.isSafe(finding) || t.mendsDrop(finding) }
	t.compareProjects(slices.DeleteFunc(slices.Clone(findings), mayOverride), keepAll)
	if findings = t.applicable(findings); slices.ContainsFunc(findings, mayOverride) {
		t.compareProjects(findings, keepGuards)
	}
}

func (t *trial) compareProjects(findings []*lint.Finding, keep mustKeep) {
	var groups [][]*lint.Finding
	var affected [][]projectFacts
	for _, group := range groupBy(findings, func(finding *lint.Finding) *discover.Root { return finding.File.Root }) {
		if projects := t.affectedProjects(group[0].File.Root, keep); projects != nil {
			groups = append(groups, group)
			affected = append(affected, projects)
		}
	}
	t.findCulprits(groups, func(sets [][]*lint.Finding) []objection {
		all := slices.Concat(sets...)
		after := t.session.Remodel(t.ctx, t.overlayWith(all), onlyEdited(all))
		objections := make([]objection, len(sets))
		for i, set := range sets {
			if set != nil {
				objections[i] = firstLoss(set, affected[i], after, keep)
			}
		}
		return objections
	})
}

// firstLoss is the first objection of the projects to a set of fixes, which the session after has made.
func firstLoss(set []*lint.Finding, projects []projectFacts, after *lint.Session, keep mustKeep) objection {
	for _, before := range projects {
		now := after.ProjectOf(before.project.Own.Root)
		o := cmp.Or(checkNames(before.facts, before.project, now),
			judgeLosses(set, before.facts, factsAtStake(now), keep))
		if o.reason != "" {
			return o
		}
	}
	return objection{}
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

// projectFacts is a project with what it has to lose.
type projectFacts struct {
	project *claude.Project
	facts   []effect.Fact
}

// affectedProjects lists the projects that could lose by the fixes of one root: its own or, for the user's files, all.
func (t *trial) affectedProjects(root *discover.Root, keep mustKeep) (affected []projectFacts) {
	projects := []*claude.Project{t.session.ProjectOf(root)}
	if root.Repo == "" {
		projects = t.session.Projects()
	}
	for _, project := range projects {
		facts := factsAtStake(project)
		if len(facts) > 0 && (keep == keepAll || slices.ContainsFunc(facts, isGuard)) {
			affected = append(affected, projectFacts{project, facts})
		}
	}
	return affected
}

// isGuard leaves out what limits only one agent, which goes with that agent's name.
func isGuard(fact effect.Fact) bool { return fact.Guards() && fact.Kind != effect.Agent }

func factsAtStake(project *claude.Project) []effect.Fact {
	facts := withoutQuotes(effect.Of(project, kindsAtStake))
	for i := range facts {
		if facts[i].Kind == effect.Hook {
			facts[i].Owner = "" // a skill keeps its hooks under another name
		}
	}
	return facts
}

// onlyEdited lists the files of the fixes, or is nil if one of them changes which files there are.
func onlyEdited(findings []*lint.Finding) []string {
	for _, finding := range findings {
		if slices.ContainsFunc(finding.Fix.Changes, func(change lint.Change) bool { return !isInPlace(change) }) {
			return nil
		}
	}
	return changedPaths(findings)
}

func judgeLosses(set []*lint.Finding, before, after []effect.Fact, keep mustKeep) (o objection) {
	edited := editsInPlace(set)
	isCovered := coveredBy(after)
	for _, d := range effect.Compare(before, after) {
		lost := d.Before
		if lost == nil || lost.Node != nil && edited[lost.Path].touch(extentOf(lost)) || isCovered(lost) {
			continue
		}
		if isGuard(*lost) && (d.After == nil || !d.After.Guards()) {
			return declined("it would end " + describe(lost) + " of " + rel(set[0], lost.Path))
		}
		if keep == keepAll && o.reason == "" {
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
