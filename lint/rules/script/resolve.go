package script

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// maxDirectoryChanges bounds how many cd commands are followed back from a script.
const maxDirectoryChanges = 8

// Run is a script that a command runs.
type Run struct {
	shell.Script
	Command *shell.Command
	// Line is the one that holds the command, which may be an inner one.
	Line *shell.Line
	// Path is absolute, or "" if the script lies outside the project or plugin, or nobody can say where.
	Path string
	// Relative means that the script is sought from the folder that Claude happens to be in.
	Relative bool
}

// IsBare reports whether the script is run by a name without a folder, which is sought only in PATH.
func (r *Run) IsBare() bool { return r.Interpreter == "" && !strings.Contains(r.Text(), "/") }

// Locate returns the path of the script that a string of the file runs: a shell line, or an entry's
// "command" or one of its "args". It returns "" if there is none or its place is unknown.
func Locate(file *claude.File, node *doc.Node) string {
	if !node.Is(schema.String) {
		return ""
	}
	entry := node.Parent
	if entry.Is(schema.Array) {
		entry = entry.Parent
	}
	use, line := useOf(entry), (*shell.Line)(nil)
	if words := programWords(entry); slices.Contains(words, node) && (use == Server || entry.Get("args") != nil) {
		line = ProgramLine(entry)
	} else {
		line = shell.Parse(node.Text)
	}
	located := ""
	for _, run := range runs(file, use, line) {
		if run.Path != "" && (located == "" || run.Text() == node.Text) {
			located = run.Path
		}
	}
	return located
}

func useOf(entry *doc.Node) Use {
	switch {
	case entry.Get("type").Str() == schema.CommandHandler:
		return Hook
	case entry.Get("command") != nil:
		return Server
	}
	return Helper
}

func runs(file *claude.File, use Use, outer *shell.Line) []Run {
	var found []Run
	for line := range outer.Lines() {
		places := places{file, use, line}
		for _, command := range line.Commands {
			for _, script := range command.Scripts() {
				run := Run{Script: script, Command: command, Line: line}
				// An inner line starts wherever the outer one has gone.
				if line == outer || !changesDirectory(outer) {
					places.resolve(&run)
				}
				found = append(found, run)
			}
		}
	}
	return found
}

func changesDirectory(line *shell.Line) bool {
	return len(line.Commands) > 0 && line.Commands[len(line.Commands)-1].Cd != nil
}

// places knows the folders that the paths of a line start from.
type places struct {
	file *claude.File
	use  Use
	line *shell.Line
}

func (p places) resolve(run *Run) {
	dir := p.workingDir(run.Command.Cd, maxDirectoryChanges)
	if run.Dir != nil {
		dir = p.path(*run.Dir, dir)
	}
	variable, rest, ok := run.Anchor()
	run.Relative = ok && variable == "" && IsRelative(rest) && run.Command.Cd == nil && run.Dir == nil
	if located := p.path(run.Word, dir); !run.IsBare() && p.inSight(located) {
		run.Path = located
	}
}

// inSight leaves out what belongs to the machine and not to the project, plugin or skill.
func (p places) inSight(located string) bool {
	switch root := p.file.Root; {
	case located == "", p.file.Kind == discover.Desktop:
		return false
	case root.Repo != "":
		return source.Within(root.Repo, located)
	default:
		return p.file.Kind == discover.Skill && source.Within(filepath.Dir(p.file.Path), located)
	}
}

func (p places) workingDir(cd *shell.Command, budget int) string {
	switch {
	case cd == nil:
		return p.project()
	case budget == 0 || len(cd.Words) != 2 || cd.Words[1].Text() == "-":
		return ""
	}
	return p.path(cd.Words[1], p.workingDir(cd.Cd, budget-1))
}

func (p places) path(word shell.Word, dir string) string {
	variable, rest, ok := word.Anchor()
	switch {
	case !ok:
		return ""
	case variable != "":
		dir = p.variable(word.Parts[0])
		if rest != "" && rest[0] != '/' {
			return ""
		}
	case path.IsAbs(rest):
		return filepath.Clean(rest)
	case !IsRelative(rest):
		return ""
	}
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, rest)
}

// IsRelative reports whether a path depends on the working folder, on any system.
func IsRelative(text string) bool {
	return text != "" && !strings.ContainsAny(text[:1], `/\~`) && !strings.Contains(text, ":")
}

func (p places) project() string {
	if p.file.Root.Scope != schema.Project {
		return ""
	}
	return p.file.Root.Dir
}

// variable is the folder that one of Claude's variables stands for, or "".
func (p places) variable(part shell.Part) string {
	if !p.replaces(part) || slices.Contains(p.line.Assigned, part.Name) {
		return ""
	}
	inSkill, inPlugin := p.file.Kind == discover.Skill, p.file.Scope == schema.Plugin
	switch {
	case part.Name == schema.ProjectDirVariable:
		return p.project()
	case part.Name == schema.PluginRootVariable && inPlugin && p.file.Kind != discover.Marketplace:
		return p.file.Root.Dir
	case part.Name == schema.PluginRootVariable && inSkill && p.use == Hook,
		part.Name == schema.SkillDirVariable && inSkill && p.use == Injected:
		return filepath.Dir(p.file.Path)
	}
	return ""
}

// replaces reports whether a variable gets Claude's value in the form in which it is written.
func (p places) replaces(part shell.Part) bool {
	switch {
	case p.use == Server && p.file.Kind == discover.Agent:
		return false
	case part.Text == placeholder(part.Name):
		return true
	case p.use == Injected:
		return false
	case p.use == Server && !p.line.HasShell(): // the default is what counts, and "." is the project
		return part.Text == placeholder(schema.ProjectDirVariable+":-.")
	}
	return p.use != Hook || p.line.HasShell()
}

func placeholder(name string) string { return "${" + name + "}" }
