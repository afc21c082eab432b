package lint

import (
	"cmp"
	"fmt"
	"slices"

	"mcplint/lint/baseline"
	"mcplint/lint/config"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// BaselineOf records findings.
func BaselineOf(findings []*Finding) baseline.Baseline {
	known := baseline.Baseline{}
	for _, finding := range findings {
		known[baseline.Record{Identity: finding.Identity(), Severity: finding.Severity}]++
	}
	return known
}

type ruleAt struct {
	rule  *Rule
	place Place
}

// NotIn returns the findings that are new. So is a second instance of a known mistake, and one that has grown graver.
func NotIn(known baseline.Baseline, findings []*Finding) []*Finding {
	if len(known) == 0 {
		return findings
	}
	hides, hidden, old := known.Matcher(), map[*Finding]bool{}, storedIdentities{}
	earlier, atPlace := map[*Finding]int{}, map[ruleAt]int{}
	for _, finding := range findings {
		place := ruleAt{finding.Rule, finding.Place}
		earlier[finding] = atPlace[place]
		atPlace[place]++
	}
	// The gravest go first, since they have the fewest records to choose from. Then each place gets a record before any
	// gets a second, so that a further fault of a known place is the one that shows.
	bySeverity := slices.Clone(findings)
	slices.SortStableFunc(bySeverity, func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(earlier[a], earlier[b]))
	})
	for _, finding := range bySeverity {
		hidden[finding] = hides(baseline.Record{Identity: finding.Identity(), Severity: finding.Severity}) ||
			hides(baseline.Record{Identity: old.identify(finding), Severity: finding.Severity})
	}
	return sliceutil.Filter(findings, func(finding *Finding) bool { return !hidden[finding] })
}

// withoutBaselined leaves out those of one file's findings that are in its baseline.
func (s *Session) withoutBaselined(findings []*Finding) []*Finding {
	if len(findings) == 0 || s.options.Baseline != nil {
		return NotIn(s.options.Baseline, findings)
	}
	return NotIn(s.baselines[findings[0].File.Root.Config], findings)
}

// readBaseline reads the one that a .mcplint.yaml names, unless the options put it out of use.
func (o *Options) readBaseline(fsys source.FS, settings *config.Config) (baseline.Baseline, error) {
	if settings.Baseline == "" || o.Baseline != nil || o.NoBaseline || o.ModelOnly {
		return nil, nil
	}
	known, err := baseline.Read(fsys, settings.Baseline)
	if err != nil {
		node := settings.Tree.Get("baseline")
		message := fmt.Sprintf("baseline %s: %v", doc.Quote(node.Text), err)
		return nil, &config.Fault{Source: settings.Source, Span: node.Span, Message: message}
	}
	return known, nil
}
