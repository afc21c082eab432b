package hooks_test

import (
	"strconv"
	"testing"

	"mcplint/lint/linttest"
)

func TestAFindingUnderlinesItsPartOfTheCommand(t *testing.T) {
	for command, want := range map[string]string{
		`echo "é"; [[ -f x ]]`:                     `[[`,
		`echo "a"; wc -l "$CLAUDE_FILE_PATHS"`:     `$CLAUDE_FILE_PATHS`,
		`python3 "$CLAUDE_PROJECT_DIR"/gone.py -v`: `\"$CLAUDE_PROJECT_DIR\"/gone.py`,
		`echo "a" && sh tools/there.sh`:            `tools/there.sh`,
		`cat "${CLAUDE_PLUGIN_ROOT}/x"`:            `${CLAUDE_PLUGIN_ROOT}`,
	} {
		findings := linttest.Lint(t, "-- tools/there.sh --\n-- .claude/settings.json --\n"+
			`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": `+strconv.Quote(command)+`}]}]}}`).Findings
		if len(findings) != 1 {
			t.Errorf("%s: %d findings", command, len(findings))
		} else if got := findings[0].Span.In(findings[0].Source.Text); got != want {
			t.Errorf("%s: underlines %s", command, got)
		}
	}
}
