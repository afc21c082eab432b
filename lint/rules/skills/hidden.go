package skills

import (
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

var hidesCommands = &lint.Rule{
	Name:     "skill-hides-commands",
	Severity: lint.Error,
	Summary:  "a file named `skill.md` makes the whole `commands` folder one command",
	Effect:   "Claude Code loads it as /commands",
	Detail: "A folder of commands that holds a `SKILL.md`, in any case, is one command, and its other files are " +
		"not loaded. In a plugin its sub-folders are lost too. Below `commands` that is a way to give a command " +
		"files of its own, and is fine.",
	Evidence: lint.Observed,
	Fix:      "Moves the file to `commands/skill/SKILL.md`, which is the command `/skill` (unsafe).",
	Bad:      "-- .claude/commands/skill.md --\nWrite a new skill.\n-- .claude/commands/ship.md --\nShip it.\n",
	Good:     "-- .claude/commands/skill/SKILL.md --\nWrite a new skill.\n-- .claude/commands/ship.md --\nShip it.\n",
}

func checkHiddenCommands(p *lint.Pass) {
	file := p.File
	dir, name := filepath.Dir(file.Path), filepath.Base(file.Path)
	if !strings.EqualFold(name, schema.SkillFileName) || file.Name != schema.CommandsFolder ||
		filepath.Base(dir) != file.Name {
		return
	}
	hidden := 0
	siblings, _ := p.FS.ReadDir(dir) // a folder that cannot be listed shows no command
	for _, sibling := range siblings {
		isCommand := filepath.Ext(sibling.Name) == ".md" && !claude.IsDocumentationName(sibling.Name)
		if sibling.Name != name && (isCommand || sibling.Type.IsDir() && file.Scope == schema.Plugin) {
			hidden++
		}
	}
	if hidden > 0 {
		p.Report(hidesCommands, source.Span{}, "%s makes the whole folder one command", name).
			Costs("%s, and leaves out %s beside it", hidesCommands.Effect, phrase.Counted(hidden, "command")).
			WithFix(relocate.Path(p, file.Path, filepath.Join(dir, "skill", schema.SkillFileName)))
	}
}
