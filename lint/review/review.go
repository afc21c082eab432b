// Package review implements `mcplint review`: it says what the working tree lets Claude do that an earlier state did
// not.
//
// Run lints two sides, the base and the working tree, and pairs up their projects. Package effect finds the differences
// within a pair. The compare methods, in one file for each topic, turn each difference into a Change with a direction,
// a message and a location.
package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/fix"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Result is the outcome of a review. Its Findings are those that are new.
type Result struct {
	*lint.Result
	// Base is the commit or the folder that was compared with.
	Base     string
	IsCommit bool
	// Dir is the working folder without links, as the paths have it.
	Dir string
	// Changes are ordered by direction, wider first, then by topic and place.
	Changes []Change
}

// Widens reports whether any change lets Claude do more.
func (r *Result) Widens() bool { return len(r.Changes) > 0 && r.Changes[0].Direction == Wider }

// Run compares the repository that holds dir with base, which is a git revision or a folder. The options' FS and Paths
// are ignored.
func Run(ctx context.Context, options lint.Options, dir, base string) (*Result, error) {
	dir, err := source.Disk{}.RealPath(dir)
	if err != nil {
		return nil, err
	}
	earlier, err := findBase(ctx, dir, base)
	if err != nil {
		return nil, err
	}
	r := &reviewer{home: options.Locations.Home, base: earlier, seen: map[changeKey]bool{},
		comparedScripts: map[string]bool{}, reportedFiles: map[string]bool{}, listings: map[string]map[string]bool{}}
	options.NoBaseline = true // the base takes its place
	if err = r.open(ctx, options); err != nil {
		return nil, errors.Join(err, earlier.close())
	}
	result := &Result{Result: r.newFindings(), Base: earlier.name, IsCommit: earlier.commit != "", Dir: dir}
	fix.TrySafe(ctx, r.own.Session, result.Findings)
	for _, p := range r.pairs() {
		p.compare()
	}
	r.compareVersions(ctx)
	r.compareSubmodules()
	r.compareChecks()
	result.Changes = r.changes
	slices.SortStableFunc(result.Changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Direction, b.Direction), cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Line, b.Line))
	})
	return result, earlier.close()
}

// reviewer collects the changes between two sides.
type reviewer struct {
	home string
	base *base
	// before is the base. after is the working tree, linted with the base's .mcplint.yaml files.
	before, after *side
	// own is the working tree with its own .mcplint.yaml files. If those have not changed, it is the same as after.
	own *side

	changes []Change
	// These keep a change or a script that several projects share from being reported twice.
	seen            map[changeKey]bool
	comparedScripts map[string]bool
	reportedFiles   map[string]bool
	listings        map[string]map[string]bool
}

// pair is one project or plugin on both sides.
type pair struct {
	*reviewer
	old, now *claude.Project
}

// pairs lists every project and plugin of either side. A project whose folder is gone is reported here, as one change.
func (r *reviewer) pairs() (pairs []pair) {
	for _, now := range r.after.AllProjects() {
		pairs = append(pairs, pair{r, r.before.projectAt(now.Own.Root), now})
	}
	for _, old := range r.before.AllProjects() {
		switch root := old.Own.Root; {
		case r.after.ProjectOf(root) != nil:
		case r.after.hasFolder(root.Dir) || root.Scope == schema.Plugin:
			pairs = append(pairs, pair{r, old, r.after.projectAt(root)})
		default:
			r.add(Changed, Settings, topOf(root.Dir), r.asPath(root.Dir), "the project "+r.asPath(root.Dir)+" is gone")
		}
	}
	// A standalone skill belongs to no project, so it loads nowhere.
	return slices.DeleteFunc(pairs, func(p pair) bool { return p.now.Own.HoldsStandaloneSkills() })
}

// projectAt returns the project at a root. If only the other side has that root, it returns an empty project that
// inherits from those above.
func (s *side) projectAt(root *discover.Root) *claude.Project {
	if project := s.ProjectOf(root); project != nil {
		return project
	}
	project := &claude.Project{Own: claude.NewFolder(root, s.fsys, nil), PluginSet: &claude.PluginSet{}}
	if root.Scope == schema.Project && root.Parent != nil {
		above := s.projectAt(root.Parent)
		project.Ancestors = append([]*claude.Folder{above.Own}, above.Ancestors...)
		project.PluginSet, project.Managed = above.PluginSet, above.Managed
	}
	return project
}

func (p pair) compare() {
	p.compareUnreadable()
	// A changed script is reported only once, so hooks go first: they matter most.
	p.compareHooks()
	p.compareServers()
	p.compareSettings()
	p.compareRules()
	p.comparePlugin()
	p.compareMarketplaces()
	p.compareWorkflows()
	// The skills and agents that a project inherits are compared where they lie.
	pair{p.reviewer, withoutInherited(p.old), withoutInherited(p.now)}.compareComponents()
	p.compareMemory()
	p.compareMainAgent()
}

func withoutInherited(project *claude.Project) *claude.Project {
	alone := &claude.Project{Own: project.Own, PluginSet: &claude.PluginSet{}}
	if project.Own.IsUserCopy() {
		alone.User = project.Own
	}
	return alone
}
