package fix

import (
	"slices"

	"mcplint/lint"
)

// maxAttempts bounds the search for the fixes to blame, so that a thousand bad ones do not cost a thousand attempts.
const maxAttempts = 64

// search is the state of the search in one group of fixes.
type search struct {
	passed []*lint.Finding
	// untried are the parts of the group that are still in doubt.
	untried [][]*lint.Finding
}

func (s search) isOpen() bool { return len(s.untried) > 0 }

// findCulprits finds the fixes to blame in each of several independent groups. Nearly always there is none, and one
// attempt shows that. A group that meets an objection is split, and each part is tried on top of those that passed.
// attempt gets a set of fixes for each group, or nil for one that is done, and gives its objection to each.
func (t *trial) findCulprits(groups [][]*lint.Finding, attempt func(sets [][]*lint.Finding) []objection) {
	searches := make([]search, len(groups))
	for i, group := range groups {
		searches[i].untried = [][]*lint.Finding{group}
	}
	for range maxAttempts {
		if !slices.ContainsFunc(searches, search.isOpen) {
			return
		}
		sets := make([][]*lint.Finding, len(searches))
		for i, s := range searches {
			if s.isOpen() {
				sets[i] = slices.Concat(s.passed, s.untried[0])
			}
		}
		for i, o := range attempt(sets) {
			if sets[i] != nil {
				t.advance(&searches[i], o)
			}
		}
	}
	for _, s := range searches {
		t.uphold(declined("too many of the fixes here are in doubt to try each"), slices.Concat(s.untried...)...)
	}
}

// advance takes the result of trying the first untried part.
func (t *trial) advance(s *search, o objection) {
	part := s.untried[0]
	s.untried = s.untried[1:]
	switch {
	case o.reason == "":
		s.passed = append(s.passed, part...)
	case len(part) > 1:
		s.untried = append(s.untried, split(part)...)
	default:
		t.uphold(o, part[0])
	}
}

// split parts fixes by their rule, since those of one rule tend to fail alike, and else in halves.
func split(findings []*lint.Finding) [][]*lint.Finding {
	if byRule := groupBy(findings, func(finding *lint.Finding) *lint.Rule { return finding.Rule }); len(byRule) > 1 {
		return byRule
	}
	return [][]*lint.Finding{findings[:len(findings)/2], findings[len(findings)/2:]}
}

// groupBy keeps the order of the findings.
func groupBy[Key comparable](findings []*lint.Finding, keyOf func(*lint.Finding) Key) (groups [][]*lint.Finding) {
	index := map[Key]int{}
	for _, finding := range findings {
		key := keyOf(finding)
		at, found := index[key]
		if !found {
			at = len(groups)
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], finding)
	}
	return groups
}
