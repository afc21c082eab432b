package command_test

import (
	"testing"

	"mcplint/lint/claude/command"
	"mcplint/lint/syntax/shell"
)

func TestUnexpandedPath(t *testing.T) {
	for _, test := range []struct{ line, corrected string }{
		{`"$CLAUDE_PROJECT_DIR"/a.sh`, ""},
		{`~/a.sh`, ""},
		{`'a/$HOME.sh'`, ""},
		{`"~/a.sh"`, `"$HOME/a.sh"`},
		{`'$CLAUDE_PROJECT_DIR/a.sh'`, `"$CLAUDE_PROJECT_DIR/a.sh"`},
		{`%CLAUDE_PROJECT_DIR%/a.sh`, `"$CLAUDE_PROJECT_DIR/a.sh"`},
	} {
		line := shell.Parse(test.line)
		cause, corrected := command.UnexpandedPath(line.Commands[0].Words[0], line)
		if corrected != test.corrected || (cause == "") != (corrected == "") {
			t.Errorf("%s: got %q, %q", test.line, cause, corrected)
		}
	}
}

func TestUnexpandedArgument(t *testing.T) {
	for _, test := range []struct{ text, cause, corrected string }{
		{"${CLAUDE_PROJECT_DIR}/a.sh", "", ""},
		{"costs $5", "", ""},
		{"~/a.sh", "~ is not expanded", ""},
		{"$HOME/a.sh", "$HOME is not expanded", ""},
		{"--root=$CLAUDE_PROJECT_DIR", "$CLAUDE_PROJECT_DIR is not expanded", "--root=${CLAUDE_PROJECT_DIR}"},
		{`"${CLAUDE_PROJECT_DIR}"/a.sh`, "the quotes stay", "${CLAUDE_PROJECT_DIR}/a.sh"},
	} {
		if cause, corrected := command.UnexpandedArgument(test.text); cause != test.cause || corrected != test.corrected {
			t.Errorf("%s: got %q, %q", test.text, cause, corrected)
		}
	}
}

func TestLosesBackslashes(t *testing.T) {
	for text, want := range map[string]bool{
		`python .claude\hooks\a.py`:   true,
		`python ".claude\hooks\a.py"`: false,
		`python my\ hooks/a.py`:       false,
	} {
		line := shell.Parse(text)
		if got := command.LosesBackslashes(line.Commands[0].Words[1], line); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
