package skills_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/linttest"
	"mcplint/lint/rules/agents"
	"mcplint/lint/rules/frontmatter"
	"mcplint/lint/rules/skills"
	"mcplint/lint/source"
)

const manySkills = 5000

// crowded is a project with thousands of skills of about 4 KB, and with what makes the checks across files look at them
// all.
func crowded(b *testing.B) lint.Options {
	b.Helper()
	body := strings.Repeat("## Step\n\n"+strings.Repeat("Build the café module. ", 15)+
		"\n\n- Run `make`.\n\n```sh\necho done\n```\n\n", 10)
	var archive strings.Builder
	for i := range manySkills {
		archive.WriteString(file(fmt.Sprintf(".claude/skills/s%d/SKILL.md", i),
			fmt.Sprintf("---\nname: s%d\ndescription: %s\n---\nSee [this](SKILL.md).\n\n%s",
				i, strings.Repeat("Builds it. ", 15), body)))
	}
	archive.WriteString(file(".claude/commands/c.md", "x\n") +
		file(".claude/agents/a.md", "---\nname: a\ndescription: d\nskills: s999\n---\n"))
	_, options := linttest.New(b, archive.String())
	options.Subjects = []lint.Subject{frontmatter.Subject, skills.Subject, agents.Subject}
	return options
}

func BenchmarkManySkills(b *testing.B) {
	options := crowded(b)
	b.Run("one", func(b *testing.B) {
		session := lint.Open(b.Context(), options)
		entry := session.File(filepath.Join(options.Paths[0], ".claude", "skills", "s0", "SKILL.md")).Entry
		entry.Siblings = []source.DirEntry{{Name: "SKILL.md"}}
		for b.Loop() {
			session.Check(session.Project(options.Paths[0]), func(p *lint.Pass) {
				p = p.In(claude.Load(options.FS, entry))
				frontmatter.Subject.Checks[0].File(p)
				skills.Subject.Checks[0].File(p)
			})
		}
	})
	b.Run("across", func(b *testing.B) {
		session := lint.Open(b.Context(), options)
		project := session.Project(options.Paths[0])
		for b.Loop() {
			for _, subject := range options.Subjects {
				for _, check := range subject.Checks {
					if check.Project != nil {
						session.Check(project, check.Project)
					}
				}
			}
		}
	})
}
