package report

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/syntax/ascii"
)

// fewestInGroup is the number of like findings from which they are one habit, and share a block.
const fewestInGroup = 3

// habit is what like findings have in common.
type habit struct {
	rule            *lint.Rule
	severity        lint.Severity
	wording         string
	safeFix, anyFix bool
}

func habitOf(finding *lint.Finding) habit {
	return habit{finding.Rule, finding.Severity, wording(Sentence(finding)), finding.Fix.Applies(false), finding.Fix.Applies(true)}
}

// wording is a sentence without its particulars: what it quotes, and its names, paths and numbers.
func wording(sentence string) string {
	var words []string
	for i, part := range strings.Split(strings.ReplaceAll(sentence, `\"`, ""), `"`) {
		for word := range strings.FieldsSeq(part) {
			word = strings.TrimRight(word, ",;:s")
			if isQuoted := i%2 == 1; !isQuoted && word != "" && word != "or" && ascii.Only(word, ascii.Lower) {
				words = append(words, word)
			}
		}
	}
	return strings.Join(words, " ")
}

// grouped returns the findings of each block, in the order of their first ones.
func grouped(findings []*lint.Finding) (blocks [][]*lint.Finding) {
	habits, members := make([]habit, len(findings)), map[habit][]*lint.Finding{}
	for i, finding := range findings {
		habits[i] = habitOf(finding)
		members[habits[i]] = append(members[habits[i]], finding)
	}
	for i, finding := range findings {
		if group := members[habits[i]]; len(group) < fewestInGroup {
			blocks = append(blocks, findings[i:i+1])
		} else if group[0] == finding {
			blocks = append(blocks, group)
		}
	}
	return blocks
}
