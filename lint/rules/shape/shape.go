// Package shape reports and fixes the departures from the tables in schema, for every kind of file.
package shape

import (
	"fmt"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// Report reports a problem under the subject's rule, with the fix that its code has. A misspelt key is always
// KeyMisspelt.
func Report(p *lint.Pass, rule *lint.Rule, problem *claude.Problem) *lint.Finding {
	node, field := problem.Node, problem.Field
	if problem.Code == claude.MisspeltKey {
		return Misspelt(p, node, field.Name).Loses(problem)
	}
	finding := p.ReportProblem(rule, problem)
	switch {
	case problem.Code == claude.WrongType:
		offerTypeFix(finding, node, field)
	case problem.Code == claude.BadValue && node.Is(schema.String):
		OfferNearest(finding, node, field.Values)
	case problem.Code == claude.MissingKey && len(field.Values) == 1:
		value := doc.String(field.Values[0])
		finding.SafeFix(fmt.Sprintf("add %q: %s", field.Name, value),
			doc.Prepend(p.File.Source, node, field.Name, value))
	}
	return finding
}
