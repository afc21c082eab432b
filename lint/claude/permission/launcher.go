package permission

import (
	"strings"

	"mcplint/lint/syntax/shell"
)

// OpenLauncher is the shell, interpreter, wrapper or runner to which the rule lets Claude give any code, or "".
// manifests are the files that mark a project in its language.
func (r *Rule) OpenLauncher() (launcher string, manifests []string) {
	stem, isOpen := strings.CutSuffix(strings.TrimSpace(r.Content), "*")
	if !isOpen {
		return "", nil
	}
	stem = strings.TrimRightFunc(stem, func(c rune) bool {
		return c == ':' || c == '*' || c == ' ' || c == '"' || c == '\''
	})
	if runs, manifests := shell.RunsWhatFollows(stem); runs && !isOpaque(strings.Fields(stem)) {
		return stem, manifests
	}
	return "", nil
}
