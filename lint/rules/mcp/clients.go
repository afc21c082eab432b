package mcp

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// checkForClient judges an entry of a client that is not Claude's, by the same checks. What they find is then said
// of that client, and what only stems from another's dialect becomes one finding.
func (e *entry) checkForClient() {
	isIdle := e.server.IsOff() && (e.server.Skipped == nil || e.server.Skipped.Lost != schema.LosesFile)
	if isIdle || e.skippedFor(claude.TurnedOff) {
		return
	}
	check := e.check
	if e.client.Unverified {
		check = e.checkDocumented
	}
	findings := e.offerTranslation(e.dryRun(check))
	for _, finding := range findings {
		finding.Effect = strings.ReplaceAll(finding.Effect, schema.ClaudeCode.Name, e.client.Name)
	}
	e.reportAll(findings)
}

// checkDocumented is all that can be said for a client that was never run.
func (e *entry) checkDocumented() {
	if e.skippedFor(claude.MissingKey) && !schema.IsCommentKey(e.server.Name) {
		e.reportMissing(e.server.Skipped)
	}
	e.readValues()
	for _, node := range e.server.Texts() {
		isOtherForm := func(use variable.Reference) bool { return use.Form != variable.Braced }
		e.checkForeign(node, slices.DeleteFunc(e.variablesOf(node), isOtherForm))
	}
}

// reportClientProblem takes the problems that only other clients have, and reports whether it did.
func (e *entry) reportClientProblem(problem *claude.Problem) bool {
	var finding *lint.Finding
	switch isType := problem.Field != nil && problem.Field.Name == "type"; {
	case e.client.IsClaudes(), problem.Code == claude.UnknownKey, problem.Code == claude.MisspeltKey:
		return false
	case isType && problem.Code == claude.MissingKey:
		rule := urlWithoutType
		if e.server.Transport == schema.Stdio {
			rule = fieldInvalid
		}
		finding = e.Report(rule, problem.Span, `server %s has no "type"`, doc.Quote(e.server.Name)).Loses(problem)
	case isType:
		finding = e.ReportProblem(typeUnknown, problem)
	case problem.Lost == schema.LosesNothing:
		finding = e.reportShape(problem)
	case problem.Node.Key == "command" && problem.Code == claude.WrongType: // the translation mends it
		finding = e.ReportProblem(fieldInvalid, problem)
	default:
		return false
	}
	if problem.Lost == schema.LosesNothing {
		finding.As(lint.Info).Costs("%s uses the server all the same", e.client)
	}
	return true
}
