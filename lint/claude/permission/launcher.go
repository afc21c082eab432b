package permission

import (
	"strings"

	"mcplint/lint/syntax/shell"
)

// OpenLauncher is the shell, interpreter, wrapper or runner to which the rule lets Claude give any code, or "".
func (r *Rule) OpenLauncher() string {
	stem, isOpen := strings.CutSuffix(strings.TrimSpace(r.Content), "*")
	stem = strings.TrimRight(stem, `:* "'`)
	if words := strings.Fields(stem); isOpen && !isOpaque(words) && shell.RunsWhatFollows(words) {
		return stem
	}
	return ""
}
