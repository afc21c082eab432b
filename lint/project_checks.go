package lint

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"mcplint/lint/claude"
)

// projectRun is one check across the files of one project.
type projectRun struct {
	project  *claude.Project
	check    *Check
	findings []*Finding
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
		// An edit to any of a project's files can break an expectation, wherever .mcplint.yaml is.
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
