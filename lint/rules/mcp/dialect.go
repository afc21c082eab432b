package mcp

import (
	"cmp"
	"fmt"
	"slices"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// dialectRules are those that another client's way of writing an entry sets off.
var dialectRules = [...]*lint.Rule{
	fieldInvalid, fieldIgnored, typeUnknown, urlWithoutType, variableForeign, variableUnbraced,
}

// offerTranslation gives the entry's translation to the findings that it mends and that have no fix of their own.
// Where the entry, or its variables, are plainly another client's, they become one.
func (e *entry) offerTranslation(findings []*lint.Finding) []*lint.Finding {
	needsMore := func(f *lint.Finding) bool { return f.Fix == nil || !f.Fix.Safe && len(findings) > 1 }
	if !slices.ContainsFunc(findings, needsMore) {
		return findings
	}
	edits, mended := e.translation()
	var translated, others []*lint.Finding
	for _, finding := range findings {
		if mended[e.memberAt(finding.Span)] && slices.Contains(dialectRules[:], finding.Rule) {
			translated = append(translated, finding)
		} else {
			others = append(others, finding)
		}
	}
	title := "write the entry as " + e.client.Name + " reads it"
	isOfShape := func(f *lint.Finding) bool { return f.Rule != variableForeign && f.Rule != variableUnbraced }
	dialect := e.server.Dialect()
	if len(translated) > 1 && (dialect != nil || !slices.ContainsFunc(translated, isOfShape)) {
		finding := e.oneFinding(translated).UnsafeFix(title, edits...)
		if dialect != nil {
			finding.Message = fmt.Sprintf("the entry is written for %s: %s", dialect, finding.Message)
		}
		return append(others, finding)
	}
	for _, finding := range translated {
		if finding.Fix == nil {
			finding.UnsafeFix(title, edits...)
		}
	}
	return append(others, translated...)
}

// memberAt is the entry's member that holds a place, or else the entry itself.
func (e *entry) memberAt(place source.Span) *doc.Node {
	node := e.server.Node.At(place.Start)
	for node != e.server.Node && node.Parent != e.server.Node {
		node = node.Parent
	}
	return node
}

// oneFinding lets the finding that costs the most speak for all.
func (e *entry) oneFinding(findings []*lint.Finding) *lint.Finding {
	worst := slices.MaxFunc(findings, func(a, b *lint.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
	stopsStart := func(finding *lint.Finding) bool { return finding.Effect == notFound }
	if at := slices.IndexFunc(findings, stopsStart); at >= 0 && e.server.Skipped == nil {
		worst = findings[at]
	}
	for _, finding := range findings {
		if finding != worst {
			worst.See(e.File, finding.Span, finding.Message)
		}
	}
	return worst
}
