package review

import (
	"strings"

	"mcplint/lint/syntax/anyof"
)

// howWeakened says why a guard's new text seems to let more calls through, or returns "".
func howWeakened(old, now string) string {
	blocks := []string{"exit 2", "exit(2)", "return 2", `"deny"`, `"block"`, `"ask"`}
	approvals := []string{`"allow"`, `"approve"`}
	switch {
	case countInCode(now, blocks) < countInCode(old, blocks):
		return "it has fewer ways to block a call"
	case countInCode(now, approvals) > countInCode(old, approvals):
		return "it has more ways to approve a call"
	}
	return ""
}

// countInCode counts the phrases in a script. It skips comments, and stops at a top-level "exit 0".
func countInCode(text string, phrases []string) (count int) {
	plainQuotes := strings.NewReplacer("'", `"`, `\`, "")
	for line := range strings.Lines(text) {
		if anyof.Prefix(line, "exit 0", "sys.exit(0)", "process.exit(0)") {
			break
		}
		if isComment(line) {
			continue
		}
		line = plainQuotes.Replace(line)
		for _, phrase := range phrases {
			count += strings.Count(line, phrase)
		}
	}
	return count
}

func isComment(line string) bool { return anyof.Prefix(strings.TrimSpace(line), "#", "//", "/*", "* ") }
