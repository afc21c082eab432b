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
	message, effect string
	safeFix, anyFix bool
}

func habitOf(finding *lint.Finding) habit {
	h := habit{rule: finding.Rule, severity: finding.Severity, message: wording(finding.Message)}
	if finding.Effect != finding.Rule.Effect {
		h.effect = wording(finding.Effect)
	}
	h.safeFix, h.anyFix = finding.Fix.Applies(false), finding.Fix.Applies(true)
	return h
}

// wording is a sentence without its particulars: what it quotes, its names, paths and numbers, and its plurals.
func wording(sentence string) string {
	var words strings.Builder
	isQuoted := true
	for part := range strings.SplitSeq(strings.ReplaceAll(sentence, `\"`, ""), `"`) {
		if isQuoted = !isQuoted; isQuoted {
			continue
		}
		for word := range strings.FieldsSeq(part) {
			if word = strings.TrimRight(word, ",;:s"); word != "or" && ascii.Only(word, ascii.Lower) {
				words.WriteString(word)
			}
		}
	}
	return words.String()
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
