package relocate

import (
	"fmt"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// FirstUnfixable is the first error or warning that has no fix, or nil.
func FirstUnfixable(findings []*lint.Finding) *lint.Finding {
	return sliceutil.Find(findings, func(finding *lint.Finding) bool {
		return finding.Severity > lint.Info && !finding.Fix.CanApply()
	})
}

// DeclinedMove is the declined move of a stray file whose content would bring a fault with it.
func DeclinedMove(p *lint.Pass, unfixable *lint.Finding) *lint.Fix {
	start, _ := unfixable.Range(source.Characters)
	why := fmt.Sprintf("line %d needs mending first: %s", start.Line, unfixable.Message)
	return &lint.Fix{Title: "move to " + p.Rel(p.File.ExpectedPath), Declined: why}
}
