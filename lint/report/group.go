package report

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/syntax/ascii"
)

// minInGroup is how many similar findings it takes to merge them into one block.
const minInGroup = 3

// groupKey is equal for similar findings.
type groupKey struct {
	rule            *lint.Rule
	severity        lint.Severity
	message, effect string
	safeFix, anyFix bool
}

func groupKeyOf(finding *lint.Finding) groupKey {
	key := groupKey{rule: finding.Rule, severity: finding.Severity, message: messageTemplate(finding.Message)}
	if finding.Effect != finding.Rule.Effect {
		key.effect = messageTemplate(finding.Effect)
	}
	key.safeFix, key.anyFix = finding.Fix.CanApplySafely(), finding.Fix.CanApply()
	return key
}

// messageTemplate reduces a message to its template, by dropping quoted text, names, paths, numbers and plural endings.
func messageTemplate(sentence string) string {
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

// groupSimilar returns the findings of each block, ordered by each block's first finding.
func groupSimilar(findings []*lint.Finding) (blocks [][]*lint.Finding) {
	keys, members := make([]groupKey, len(findings)), map[groupKey][]*lint.Finding{}
	for i, finding := range findings {
		keys[i] = groupKeyOf(finding)
		members[keys[i]] = append(members[keys[i]], finding)
	}
	for i, finding := range findings {
		if group := members[keys[i]]; len(group) < minInGroup {
			blocks = append(blocks, findings[i:i+1])
		} else if group[0] == finding {
			blocks = append(blocks, group)
		}
	}
	return blocks
}
