package fix

import (
	"slices"

	"mcplint/lint"
	"mcplint/lint/syntax/sliceutil"
)

// maxAttempts bounds the bisection, so that a thousand bad fixes do not cost a thousand attempts.
const maxAttempts = 64

// search is the state of the bisection of one group of fixes.
type search struct {
	passed []*lint.Finding
	// untried are the parts of the group that have neither passed nor failed yet.
	untried [][]*lint.Finding
}

func (s search) isOpen() bool { return len(s.untried) > 0 }

// bisect finds and rejects the bad fixes in several independent groups. Usually there are none, and one attempt
// shows that. A group that fails is split, and each part is tried on top of the parts that passed.
//
// attempt receives one set of fixes for each group, nil for a finished one, and returns an objection for each.
func (t *trial) bisect(groups [][]*lint.Finding, attempt func(sets [][]*lint.Finding) []objection) {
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
		t.reject(declined("too many of the fixes here are in doubt to try each"), slices.Concat(s.untried...)...)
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
		t.reject(o, part[0])
	}
}

// split divides fixes by rule, since those of one rule tend to fail together, or else in half.
func split(findings []*lint.Finding) [][]*lint.Finding {
	byRule := sliceutil.GroupBy(findings, func(finding *lint.Finding) *lint.Rule { return finding.Rule })
	if len(byRule) > 1 {
		return byRule
	}
	return [][]*lint.Finding{findings[:len(findings)/2], findings[len(findings)/2:]}
}
