// Package baseline records the findings that a team already knows, so that only new ones are reported.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint"
	"mcplint/lint/config"
)

// formatVersion is the newest format that this release reads.
const formatVersion = 1

// Baseline counts the known findings of each identity and severity.
type Baseline map[Record]int

// Record is what is known of a finding.
type Record struct {
	Identity
	Severity lint.Severity
}

type stored struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	Identity
	// Severity is absent from the first release's files, whose entries hide a finding of any.
	Severity string `json:"severity"`
	Count    int    `json:"count"`
}

// Of records findings.
func Of(findings []*lint.Finding) Baseline {
	known := Baseline{}
	for _, finding := range findings {
		known[Record{Identify(finding), finding.Severity}]++
	}
	return known
}

// Parse reads a baseline file.
func Parse(text string) (Baseline, error) { return parse(text) }

// IsBaseline reports whether a text is a baseline and nothing more, so that writing over it loses nothing else.
func IsBaseline(text string) bool {
	_, err := parse(text, json.RejectUnknownMembers(true))
	return err == nil
}

func parse(text string, options ...json.Options) (Baseline, error) {
	var file stored
	err := json.Unmarshal([]byte(text), &file, options...)
	if file.Version > formatVersion {
		return nil, fmt.Errorf("it is a baseline of version %d, which needs a newer mcplint", file.Version)
	}
	isIncomplete := func(e entry) bool { return e.Rule == "" || e.Path == "" || e.Culprit == "" }
	if err != nil || file.Version != formatVersion || file.Findings == nil || slices.ContainsFunc(file.Findings, isIncomplete) {
		return nil, errors.New("it is not a baseline; write one with --write-baseline")
	}
	known := Baseline{}
	for _, entry := range file.Findings {
		known[Record{entry.Identity, cmp.Or(config.ParseSeverity(entry.Severity), lint.Error)}] += entry.Count
	}
	return known, nil
}

// Encode writes the baseline in a stable order, so that it makes small diffs.
func (b Baseline) Encode() (string, error) {
	file := stored{Version: formatVersion}
	for record, count := range b {
		file.Findings = append(file.Findings, entry{record.Identity, record.Severity.String(), count})
	}
	slices.SortFunc(file.Findings, func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Culprit, y.Culprit),
			cmp.Compare(x.Severity, y.Severity))
	})
	data, err := json.Marshal(file, jsontext.WithIndent("  "))
	return string(data) + "\n", err
}

// Filter returns the findings that are new. So is a second instance of a known mistake, and one that has grown graver.
func (b Baseline) Filter(findings []*lint.Finding) []*lint.Finding {
	left, old := maps.Clone(b), storedIdentities{}
	hidden := map[*lint.Finding]bool{}
	// The gravest go first, since they have the fewest records to choose from.
	byGravity := slices.Clone(findings)
	slices.SortStableFunc(byGravity, func(x, y *lint.Finding) int { return cmp.Compare(y.Severity, x.Severity) })
	for _, finding := range byGravity {
		hidden[finding] = left.take(Identify(finding), finding.Severity) || left.take(old.identify(finding), finding.Severity)
	}
	return slices.DeleteFunc(slices.Clone(findings), func(finding *lint.Finding) bool { return hidden[finding] })
}

// Beyond counts the findings that the baseline would hide, and the other would not.
func (b Baseline) Beyond(other Baseline) (count int) {
	left := maps.Clone(other)
	for record, times := range b {
		for times > 0 && left.take(record.Identity, record.Severity) {
			times--
		}
		count += times
	}
	return count
}

// take uses up the mildest record that is at least as grave.
func (b Baseline) take(identity Identity, least lint.Severity) bool {
	for record := (Record{identity, least}); record.Severity <= lint.Error; record.Severity++ {
		if b[record] > 0 {
			b[record]--
			return true
		}
	}
	return false
}
