package permission

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"mcplint/lint/syntax/shell"
)

// Shortlist narrows many rules to those that may bear on a call, for a caller with many calls to decide.
// A Bash rule that ends in a plain word matches a command of plain words only if that is one of them.
type Shortlist struct {
	rules []*Rule
	// byWord holds the positions of such rules, onPaths those of path rules, and others those of the rest.
	byWord          map[string][]int
	onPaths, others []int
}

// NewShortlist files the rules.
func NewShortlist(rules []*Rule) *Shortlist {
	s := &Shortlist{rules: rules, byWord: map[string][]int{}}
	for i, rule := range rules {
		switch word := rule.lastWord(); {
		case word != "":
			s.byWord[word] = append(s.byWord[word], i)
		case isPathRule(rule):
			s.onPaths = append(s.onPaths, i)
		default:
			s.others = append(s.others, i)
		}
	}
	return s
}

// Decide gives what Decide does with all the rules.
func (s *Shortlist) Decide(call *Call) Verdict {
	positions := slices.Clone(s.others)
	if call.commandTool() != "" {
		if !isPlainWords(call.Subject) {
			return Decide(s.rules, call)
		}
		for word := range strings.FieldsSeq(call.Subject) {
			positions = append(append(positions, s.byWord[word]...), s.byWord[shell.ProgramName(word)]...)
		}
	}
	if call.commandTool() == "" || call.namesFiles() {
		positions = append(positions, s.onPaths...)
	}
	slices.Sort(positions)
	rules := make([]*Rule, 0, len(positions))
	for _, at := range slices.Compact(positions) {
		rules = append(rules, s.rules[at])
	}
	return Decide(rules, call)
}

func (c *Call) namesFiles() bool {
	return slices.ContainsFunc(c.commandLine().commands, func(part *command) bool {
		return len(part.accesses(slashed(c.Folders.Work), &c.Folders)) > 0
	})
}

// lastWord ends the fixed text of a Bash rule, or is "".
func (r *Rule) lastWord() string {
	if _, _, isParameter := r.parameter(); r.Tool != "Bash" || r.WholeTool() || isParameter {
		return ""
	}
	pattern := r.Command()
	text := cmp.Or(pattern.Stem, string(pattern.text))
	if word := text[strings.LastIndexByte(text, ' ')+1:]; isPlainWords(word) {
		return word
	}
	return ""
}

// isPlainWords reports whether a shell does no more with the text than part it at its spaces.
func isPlainWords(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -_./:=@+,", r)
	})
}
