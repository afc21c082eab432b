package lint

import "mcplint/lint/claude"

// Check runs a check that needs more than the files, such as a server's answer, on one of the session's projects.
// The result has only that check's findings, masked and as the configuration leaves them, in the order of their reports.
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
