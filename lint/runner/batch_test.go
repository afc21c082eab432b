package runner_test

import (
	"testing"

	"mcplint/lint/runner"
	"mcplint/lint/syntax/shell"
)

func TestBatchLine(t *testing.T) {
	got, err := runner.BatchLine([]string{`C:\Program Files\npx.cmd`,
		"a&b", "%PATH%", `say "hi"`, `C:\dir\`, `a\"b`, ""})
	want := `"C:\Program Files\npx.cmd" "a&b" "%%cd:~,%PATH%%cd:~,%" "say ""hi""" "C:\dir\\" "a\\""b" ""`
	if got != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if _, err := runner.BatchLine([]string{"a.cmd", "a\nb"}); err == nil {
		t.Error("a line break starts another command")
	}
	if !shell.IsBatch("npx.CMD") || !shell.IsBatch("a.bat. ") || shell.IsBatch("node.exe") {
		t.Error("a program is taken for the wrong kind")
	}
}
