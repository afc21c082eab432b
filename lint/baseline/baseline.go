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
)

// formatVersion is the newest format that this release reads.
const formatVersion = 1

// Baseline counts the known findings of each identity.
type Baseline map[Identity]int

type stored struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	Identity
	Count int `json:"count"`
}

// Of records findings.
func Of(findings []*lint.Finding) Baseline {
	known := Baseline{}
	for _, identity := range Identify(findings) {
		known[identity]++
	}
	return known
}

// Parse reads a baseline file.
func Parse(text string) (Baseline, error) {
	var file stored
	err := json.Unmarshal([]byte(text), &file)
	if file.Version > formatVersion {
		return nil, fmt.Errorf("it is a baseline of version %d, which needs a newer mcplint", file.Version)
	}
	if err != nil || file.Version == 0 {
		return nil, errors.New("it is not a baseline; write one with --write-baseline")
	}
	known := Baseline{}
	for _, entry := range file.Findings {
		known[entry.Identity] += entry.Count
	}
	return known, nil
}

// Encode writes the baseline in a stable order, so that it makes small diffs.
func (b Baseline) Encode() (string, error) {
	file := stored{Version: formatVersion}
	for identity, count := range b {
		file.Findings = append(file.Findings, entry{identity, count})
	}
	slices.SortFunc(file.Findings, func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Culprit, y.Culprit))
	})
	data, err := json.Marshal(file, jsontext.WithIndent("  "))
	return string(data) + "\n", err
}

// Filter returns the findings that are new. A second instance of a known mistake is new.
func (b Baseline) Filter(findings []*lint.Finding) (fresh []*lint.Finding) {
	left := maps.Clone(b)
	for i, identity := range Identify(findings) {
		if left[identity]--; left[identity] < 0 {
			fresh = append(fresh, findings[i])
		}
	}
	return fresh
}
