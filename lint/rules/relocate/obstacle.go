package relocate

import (
	"fmt"
	"slices"

	"mcplint/lint"
	"mcplint/lint/source"
)

// Obstacle is the first error or warning that no fix mends, or nil.
func Obstacle(findings []*lint.Finding) *lint.Finding {
	at := slices.IndexFunc(findings, func(finding *lint.Finding) bool { return finding.Severity > lint.Info && !finding.Fix.Applies(true) })
	if at < 0 {
		return nil
	}
	return findings[at]
}

// Hindered is the declined move of a stray file whose content would bring a fault with it.
func Hindered(p *lint.Pass, obstacle *lint.Finding) *lint.Fix {
	start, _ := obstacle.Range(source.Characters)
	return &lint.Fix{
		Title: "move to " + p.Rel(p.File.Belongs), Declined: fmt.Sprintf("line %d needs mending first: %s", start.Line, obstacle.Message),
	}
}
