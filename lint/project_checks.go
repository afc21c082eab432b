package lint

import (
	"cmp"
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/schema"
)

// projectRun is one check across the files of one project.
type projectRun struct {
	project  *claude.Project
	check    *Check
	findings []*Finding
}

// pluginSets adds the plugins of the user's skills folder, which lie in no repository, to each repository's.
func pluginSets(byRepo map[string][]*claude.Folder) map[string]*claude.PluginSet {
	sets := map[string]*claude.PluginSet{}
	for repo, plugins := range byRepo {
		if personal := byRepo[""]; repo != "" && personal != nil {
			plugins = append(plugins, personal...)
			slices.SortFunc(plugins, func(a, b *claude.Folder) int { return a.Compare(b.Root) })
		}
		sets[repo] = &claude.PluginSet{Plugins: plugins}
	}
	return sets
}

// assemble builds the view from each root, and plans the checks across files.
func (s *Session) assemble(roots []*discover.Root) {
	files := make(map[*discover.Root][]*claude.File, len(roots))
	for _, analysis := range s.analyses {
		files[analysis.file.Root] = append(files[analysis.file.Root], analysis.file)
	}
	s.projects, s.byPlace, s.runs = make(map[*discover.Root]*claude.Project, len(roots)), nil, nil
	var user, managed *claude.Folder
	var sideloaded []*claude.Folder
	plugins := map[string][]*claude.Folder{}
	for _, root := range roots {
		folder := claude.NewFolder(root, recordingFS{s.fs(root), &s.read, acrossFiles}, files[root])
		switch {
		case root.Standalone:
		case root.Scope == schema.Plugin:
			plugins[root.Repo] = append(plugins[root.Repo], folder)
			if slices.Contains(s.options.PluginDirs, root.Dir) {
				sideloaded = append(sideloaded, folder)
			}
		case root.Scope == schema.Managed:
			managed = folder
		case root.Scope == schema.User && (s.options.User || len(files[root]) > 0):
			user = folder
		case root.Scope == schema.User:
			continue
		}
		s.projects[root] = &claude.Project{Own: folder, Without: s.options.Without, PluginSet: &claude.PluginSet{}}
	}
	sets := pluginSets(plugins)
	for _, root := range roots {
		project := s.projects[root]
		if project == nil || root.IsFreeSkills() {
			continue
		}
		if root.Standalone {
			project.Managed = project.Own
		} else {
			project.User, project.Managed, project.Sideloaded = user, managed, sideloaded
			project.PluginSet = cmp.Or(sets[root.Repo], sets[""], project.PluginSet)
		}
		for above := root.Parent; above != nil; above = above.Parent {
			project.Ancestors = append(project.Ancestors, s.projects[above].Own)
			if root.Scope == schema.Project {
				s.projects[above].Nested = append(s.projects[above].Nested, project.Own)
			}
		}
		for _, check := range s.projectChecks {
			s.runs = append(s.runs, &projectRun{project: project, check: check})
		}
	}
}

func (s *Session) runProjectChecks(ctx context.Context, runs []*projectRun) {
	// Waking another thread costs more than the checks of an ordinary repository, or the few of a keystroke.
	const filesWorthThreads, runsWorthThreads = 200, 8
	each := func(run **projectRun) {
		if ctx.Err() == nil {
			s.runProjectCheck(*run)
		}
	}
	if len(s.analyses) >= filesWorthThreads && len(runs) >= runsWorthThreads {
		iter.ForEach(runs, each)
	} else {
		for i := range runs {
			each(&runs[i])
		}
	}
	s.projectFindings = map[string][]*Finding{}
	for _, run := range s.runs {
		for _, finding := range run.findings {
			s.projectFindings[finding.Path()] = append(s.projectFindings[finding.Path()], finding)
		}
	}
}

func (s *Session) runProjectCheck(run *projectRun) {
	var findings []*Finding
	pass := projectPass(run.project, &findings)
	s.guard(run.project.Own.Dir, func() { run.check.Project(pass) })
	run.findings = slices.DeleteFunc(findings, func(finding *Finding) bool {
		// An edit to any of a project's files can break an expectation, wherever .mcplint.yaml lies.
		isExpectation := finding.Source != nil && finding.Source == run.project.Own.Config.Source
		return !s.wants(finding.File) && (!isExpectation || !s.wantsSettings(run.project))
	})
	s.finish(run.findings)
}

// Check runs a check that needs more than the files, such as a server's answer, on one of the session's projects.
// The result has only that check's findings, masked and as the configuration leaves them, in the order of their
// reports.
func (s *Session) Check(project *claude.Project, check func(*Pass)) *Result {
	var findings []*Finding
	s.guard(project.Own.Dir, func() { check(projectPass(project, &findings)) })
	s.finish(findings)
	result := &Result{Err: s.Err()}
	for _, finding := range findings {
		if finding.ignoredBy() == nil {
			result.Findings = s.keep(result.Findings, finding)
		}
	}
	return result
}

func (s *Session) wantsSettings(project *claude.Project) bool {
	return s.targets.Covers(project.Own.Dir) || slices.ContainsFunc(project.AllSettingsFiles(), s.wants)
}
