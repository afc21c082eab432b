package bodies_test

import (
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/rules/bodies"
	"mcplint/lint/source"
)

// No text may stop a check, or get a fix whose edits overlap or leave it.
func FuzzBody(f *testing.F) {
	for _, seed := range []string{
		"!`a` `!ls` ! `ls` (!`ls`) !", "$1 ${1:-a} ${ARGUMENTS} $CLAUDE_SKILL_DIR {{args}} ${",
		"```bash\nawk '$1' $2 ${ARGUMENTS\n",
		`subagent_type="c" Skill(skill="/c /p:c mcp__`, "@a.md @${CLAUDE_SKILL_DIR}/ @",
		"!`cat a/b` !`ls ''`", "Skill(", "subagent_type:",
	} {
		f.Add(seed)
	}
	c, options := linttest.New(f, manifest+file("commands/c.md", "x\n")+file("skills/s/SKILL.md", good))
	overlay := source.NewOverlay(options.FS)
	options.FS, options.Subjects = overlay, []lint.Subject{bodies.Subject}
	f.Fuzz(func(t *testing.T, body string) {
		text := "---\nargument-hint: a\n---\n" + body
		overlay.Put(&source.File{Path: c.Path("skills/s/SKILL.md"), Text: text})
		result := lint.Run(t.Context(), options)
		if result.Err != nil {
			t.Fatal(result.Err)
		}
		for _, finding := range result.Findings {
			if finding.Fix.CanApply() {
				source.Apply(text, finding.Fix.Changes[0].Edits) // panics on such edits
			}
		}
	})
}
