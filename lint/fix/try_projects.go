package fix

import (
	"cmp"
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/effect"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// comparedKinds are the kinds of fact that a fix in another place can remove or override, and whose loss matters.
const comparedKinds = effect.Rule | effect.Setting | effect.Hook | effect.Server | effect.Agent

// mustKeep says which facts must still be in effect after a fix.
type mustKeep uint8

const (
	keepGuards mustKeep = iota
	keepAll
)

// checkProjects compares what is in effect in each affected project before and after the fixes. No fix may remove a
// guard that it does not edit itself, and a safe fix may remove nothing.
func (t *trial) checkProjects(findings []*lint.Finding) {
	findings = sliceutil.Filter(findings, t.mayAffectOthers)
	// A dropped file that loads again may rightly override another.
	mayOverride := func(finding *lint.Finding) bool { return !t.isSafe(finding) || t.fixesDrop(finding) }
	t.compareProjects(slices.DeleteFunc(slices.Clone(findings), mayOverride), keepAll)
	if findings = t.applicable(findings); slices.ContainsFunc(findings, mayOverride) {
		t.compareProjects(findings, keepGuards)
	}
}

func (t *trial) compareProjects(findings []*lint.Finding, keep mustKeep) {
	var groups [][]*lint.Finding
	var affected [][]projectFacts
	for _, group := range sliceutil.GroupBy(findings, func(f *lint.Finding) *discover.Root { return f.File.Root }) {
		if projects := t.affectedProjects(group[0].File.Root, keep); projects != nil {
			groups = append(groups, group)
			affected = append(affected, projects)
		}
	}
	t.bisect(groups, func(sets [][]*lint.Finding) []objection {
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

// firstLoss returns the first objection of any project to a set of fixes. after is the session with them applied.
func firstLoss(set []*lint.Finding, projects []projectFacts, after *lint.Session, keep mustKeep) objection {
	for _, before := range projects {
		now := after.ProjectOf(before.project.Own.Root)
		o := cmp.Or(checkNames(before.facts, before.project, now),
			checkLosses(set, before.facts, comparedFacts(now), keep))
		if o.reason != "" {
			return o
		}
	}
	return objection{}
}

// mayAffectOthers is false for an edit to a file that has no hooks and cannot affect other files.
func (t *trial) mayAffectOthers(finding *lint.Finding) bool {
	return slices.ContainsFunc(finding.Fix.Changes, func(change lint.Change) bool {
		if !isInPlace(change) {
			return true
		}
		file := t.session.File(change.Path)
		return file != nil && (file.Kind&(discover.JSONKinds|discover.Agent) != 0 || file.Hooks != nil)
	})
}

// projectFacts is a project with its facts before the fixes.
type projectFacts struct {
	project *claude.Project
	facts   []effect.Fact
}

// affectedProjects lists the projects that fixes in root can affect: the root's own or, for the user's files, all.
func (t *trial) affectedProjects(root *discover.Root, keep mustKeep) (affected []projectFacts) {
	projects := []*claude.Project{t.session.ProjectOf(root)}
	if root.Repo == "" {
		projects = t.session.Projects()
	}
	for _, project := range projects {
		facts := comparedFacts(project)
		if len(facts) > 0 && (keep == keepAll || slices.ContainsFunc(facts, isGuard)) {
			affected = append(affected, projectFacts{project, facts})
		}
	}
	return affected
}

// isGuard ignores an agent's own restrictions, which follow that agent if it is renamed.
func isGuard(fact effect.Fact) bool { return fact.Guards() && fact.Kind != effect.Agent }

func comparedFacts(project *claude.Project) []effect.Fact {
	facts := withoutQuotes(effect.Of(project, comparedKinds))
	for i := range facts {
		if facts[i].Kind == effect.Hook {
			facts[i].Owner = "" // a skill keeps its hooks under another name
		}
	}
	return facts
}

// onlyEdited lists the files of the fixes, or returns nil if any fix creates, moves or deletes a file.
func onlyEdited(findings []*lint.Finding) []string {
	for _, finding := range findings {
		if !sliceutil.All(finding.Fix.Changes, isInPlace) {
			return nil
		}
	}
	return changedPaths(findings)
}

func checkLosses(set []*lint.Finding, before, after []effect.Fact, keep mustKeep) (o objection) {
	edited := editsInPlace(set)
	isCovered := coveredBy(after)
	for _, d := range effect.Compare(before, after) {
		lost := d.Before
		if lost == nil {
			continue
		}
		if isIntended := lost.Node != nil && edited[lost.Path].touch(extentOf(lost)); isIntended || isCovered(lost) {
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

// editsInPlace returns the spans that single-file fixes edit, by path. A change to a fact within them is intended.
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

// extentOf is the span that defines a fact. For a hook it includes the matcher.
func extentOf(fact *effect.Fact) source.Span {
	if fact.Handler != nil {
		return fact.Handler.Group.Node.Span
	}
	return fact.Node.Whole()
}
