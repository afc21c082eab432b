package assist

import (
	"cmp"
	"path/filepath"
	"strings"

	"mcplint/lint/claude/command"
	"mcplint/lint/source"
	"mcplint/schema"
)

// NewFile is a file to create, somewhere below the folder Within.
type NewFile struct{ Within, Path, Text string }

// MissingScript is a first version of the script that the hook at the cursor runs, if that does not exist.
// It reads the event, lets the action go ahead, and says in comments how a hook of that event answers.
func (q *Query) MissingScript() NewFile {
	if q.cursor.Node == nil || q.cursor.Node.Parent == nil || q.event() == nil || !q.runsProgram() {
		return NewFile{}
	}
	path, within := command.Locate(&q.file.Entry, q.parsed()), cmp.Or(q.file.Root.Repo, q.file.Root.Dir)
	language := languageOf(path)
	if path == "" || language == nil || !source.Within(within, path) || source.Exists(q.project.Own.FS, path) {
		return NewFile{}
	}
	return NewFile{within, path, language.starter(q.event())}
}

// language has the few lines that a hook needs in one language.
type language struct {
	interpreter, comment string
	// read gets the event, and field gives the one of its fields whose keys stand in place of KEYS.
	read, field, separator string
	// block refuses the action, and stopOnce lets a turn end that this hook has already kept going.
	block, stopOnce string
}

var languages = [...]language{
	{
		interpreter: "bash", comment: "#", read: "event=$(cat)", field: `jq -r .KEYS <<<"$event"`, separator: ".",
		block:    `echo "the reason" >&2; exit 2`,
		stopOnce: `if grep -Eq '"stop_hook_active": *true' <<<"$event"; then exit 0; fi`,
	},
	{
		interpreter: "python3", comment: "#", read: "import json\nimport sys\n\nevent = json.load(sys.stdin)",
		field: `event["KEYS"]`, separator: `"]["`,
		block:    `print("the reason", file=sys.stderr); sys.exit(2)`,
		stopOnce: "if event[\"stop_hook_active\"]:\n    sys.exit(0)",
	},
	{
		// This works both in a module and in CommonJS.
		interpreter: "node", comment: "//", field: "event.KEYS", separator: ".",
		read:     `const event = JSON.parse(process.getBuiltinModule("node:fs").readFileSync(0, "utf8"));`,
		block:    `console.error("the reason"); process.exit(2);`,
		stopOnce: "if (event.stop_hook_active) process.exit(0);",
	},
}

func languageOf(path string) *language {
	interpreter := command.ImpliedInterpreter(path)
	if filepath.Ext(path) == "" {
		interpreter = "bash"
	}
	for i := range languages {
		if languages[i].interpreter == interpreter {
			return &languages[i]
		}
	}
	return nil
}

func (l *language) starter(event *schema.Event) string {
	lines := []string{"#!/usr/bin/env " + l.interpreter}
	comment := func(text string) { lines = append(lines, l.comment+" "+text) }
	comment(event.Name + " hook. " + event.Field().Doc)
	lines = append(lines, l.read, "")
	if event.IsAboutTools() {
		comment("The call: " + strings.Replace(l.field, "KEYS", "tool_name", 1) + " and " + strings.Replace(l.field, "KEYS", "tool_input", 1))
	}
	if event.Name == "Stop" || event.Name == "SubagentStop" {
		lines = append(lines, l.stopOnce)
	}
	if event.Blocking == schema.BlocksOnExit2 {
		comment("To block: " + l.block)
	}
	return strings.Join(lines, "\n") + "\n"
}
