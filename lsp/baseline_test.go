package lsp

import (
	"testing"

	"go.lsp.dev/protocol"

	"mcplint/lint"
	"mcplint/lint/linttest"
)

func TestTheEditorFollowsTheBaseline(t *testing.T) {
	const empty = `{"version": 1, "findings": []}`
	project, options := linttest.New(t,
		quotedNumber+"-- .mcplint.yaml --\nbaseline: known.json\n-- known.json --\n"+empty)
	full, err := lint.BaselineOf(lint.Run(t.Context(), options).Findings).Encode()
	check(t, err)
	c, settings, known := start(t, options, fullEditor), project.Path(settingsName), project.Path("known.json")
	c.expect(settings, "settings-invalid-value")

	write(t, known, full, 0o644)
	c.watched(protocol.FileChangeTypeChanged, known)
	c.expect(settings)

	c.replace(settings, `"30"`, `"31"`)
	c.expect(settings, "settings-invalid-value")
}
