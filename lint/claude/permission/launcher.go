package permission

import (
	"strings"

	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
)

// OpenLauncher is the shell, interpreter, wrapper or runner to which the rule lets Claude give any code, or "".
func (r *Rule) OpenLauncher() string {
	stem, isOpen := strings.CutSuffix(strings.TrimSpace(r.Content), "*")
	stem = strings.TrimRight(stem, `:* "'`)
	first, _, _ := strings.Cut(stem, " ")
	if !isOpen || ascii.IsName(first, "-_./") && !shell.MayRunOthers(first) {
		return ""
	}
	if words := strings.Fields(stem); !isOpaque(words) && shell.RunsWhatFollows(words) {
		return stem
	}
	return ""
}
