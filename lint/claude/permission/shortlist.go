package permission

import (
	"slices"
	"strings"

	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// Shortlist speeds up deciding many calls against many rules. A rule can match only a call that contains all of its
// literal words, so each rule is indexed by the rarest of them.
type Shortlist struct {
	rules []*Rule
	// byWord holds the positions of the rules that have a fixed word, and others those of the rest.
	byWord  map[string][]int
	others  []int
	lengths []int
}

// NewShortlist indexes the rules.
func NewShortlist(rules []*Rule) *Shortlist {
	words, uses := make([][]string, len(rules)), map[string]int{}
	for i, rule := range rules {
		words[i] = rule.fixedWords()
		for _, word := range words[i] {
			uses[word]++
		}
	}
	s := &Shortlist{rules: rules, byWord: map[string][]int{}}
	for i := range rules {
		if len(words[i]) == 0 {
			s.others = append(s.others, i)
			continue
		}
		rarest := slices.MinFunc(words[i], func(a, b string) int { return uses[a] - uses[b] })
		s.byWord[rarest] = append(s.byWord[rarest], i)
		s.lengths = append(s.lengths, len(rarest))
	}
	slices.Sort(s.lengths)
	s.lengths = slices.Compact(s.lengths)
	return s
}

// Decide gives what Decide does with all the rules.
func (s *Shortlist) Decide(call *Call) Verdict {
	// A shell makes other words of these, and a call without its subject may get a default one.
	mayRespell := call.commandTool() != "" && strings.ContainsAny(call.Subject, "'\"\\`{*?[")
	if mayRespell || call.Subject == "" && call.known.Input != "" {
		return Decide(s.rules, call)
	}
	positions := slices.Clone(s.others)
	for _, word := range call.words() {
		for _, length := range s.lengths {
			for start := 0; start+length <= len(word); start++ {
				positions = append(positions, s.byWord[word[start:start+length]]...)
			}
		}
	}
	slices.Sort(positions)
	rules := make([]*Rule, 0, len(positions))
	for _, at := range slices.Compact(positions) {
		rules = append(rules, s.rules[at])
	}
	return Decide(rules, call)
}

// fixedWords lists the words that a rule spells out. Each may be only a part of the call's word.
func (r *Rule) fixedWords() []string {
	switch {
	case schema.IsMCPTool(r.Tool):
		return wordsOf(strings.ReplaceAll(r.Tool, schema.MCPSeparator, " "))
	case r.WholeTool():
		return nil
	}
	beforeClass, _, _ := strings.Cut(strings.TrimPrefix(r.Content, DomainPrefix), "[")
	return wordsOf(beforeClass)
}

// words lists those of all that a rule may be compared with.
func (c *Call) words() []string {
	texts := append(c.Folders.working(), c.Folders.home(), c.Tool, c.Subject)
	for field, values := range c.fields {
		texts = append(append(texts, field), values...)
	}
	words := wordsOf(strings.Join(texts, " "))
	slices.Sort(words)
	return slices.Compact(words)
}

func wordsOf(text string) []string {
	isSeparator := func(r rune) bool { return r <= '~' && r != '-' && !ascii.IsWord(r) }
	return strings.FieldsFunc(strings.ToLower(text), isSeparator)
}
