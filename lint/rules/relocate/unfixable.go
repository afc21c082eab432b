package relocate

import (
	"fmt"
	"slices"

	"mcplint/lint"
	"mcplint/lint/source"
)

// FirstUnfixable is the first error or warning that no fix mends, or nil.
func FirstUnfixable(findings []*lint.Finding) *lint.Finding {
	at := slices.IndexFunc(findings, func(finding *lint.Finding) bool {
		return finding.Severity > lint.Info && !finding.Fix.CanApply()
	})
	if at < 0 {
		return nil
	}
	return findings[at]
}

// DeclinedMove is the declined move of a stray file whose content would bring a fault with it.
func DeclinedMove(p *lint.Pass, unfixable *lint.Finding) *lint.Fix {
	start, _ := unfixable.Range(source.Characters)
	why := fmt.Sprintf("line %d needs mending first: %s", start.Line, unfixable.Message)
	return &lint.Fix{Title: "move to " + p.Rel(p.File.ExpectedPath), Declined: why}
}
