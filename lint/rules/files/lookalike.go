package files

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// NeverRead is also reported by doctor, which goes by the content of files.
var NeverRead = &lint.Rule{
	Name:     "file-never-read",
	Severity: lint.Warning,
	Summary:  "a file looks like configuration, but Claude Code has no such file",
	Effect:   "nothing in it takes effect",
	Detail: "Such as `.claudeignore`, `.clauderc`, `.claude/permissions.json`, `.claude/instructions.md`, " +
		"`.claude/memory/MEMORY.md`, `.claude/NAME/SKILL.md`, a skill that is still zipped, a plugin in " +
		"`.claude/plugins`, or a plugin's `rules/`. It is not reported if the configuration, a script or a workflow " +
		"names it, since that may read it. For a file of instructions a mention in Markdown will do.",
	Evidence: lint.Observed,
	Bad:      "-- .claudeignore --\n.env\n",
	Good:     "-- .claude/settings.json --\n" + `{"permissions": {"deny": ["Read(.env)"]}}` + "\n",
}

var lookalikeEffects = [...]string{
	discover.LikeIgnoreFile:   "Claude can read all that it lists; only Read rules in permissions.deny stop that",
	discover.LikeSettings:     "none of it applies; settings, permissions and hooks belong in .claude/settings.json",
	discover.LikeServers:      "its servers do not start, unless --mcp-config names it; they belong in .mcp.json",
	discover.LikeMemory:       "the model does not get it; import it in CLAUDE.md, or move it to .claude/rules/",
	discover.LikeAutoMemory:   "the model does not get it, as auto memory is in ~/.claude; import it in CLAUDE.md",
	discover.LikeKeybindings:  "the keys stay as they are; only ~/.claude/keybindings.json binds them",
	discover.LikeSkill:        "the skill does not load; it belongs in .claude/skills/NAME/SKILL.md",
	discover.LikeSkillArchive: "the skill does not load until it is unpacked into a folder",
	discover.LikeCommand:      "the command does not load; only files that end in .md do",
	discover.LikeClaudeFolder: "nothing in it loads; it belongs in the project's .claude",
	discover.LikePlugin:       "the plugin does not load; it would from .claude/skills, a marketplace or --plugin-dir",
	discover.LikePluginRules:  "its users do not get these rules; a plugin brings instructions only as skills",
}

// servesOnRequest reports whether such a file is still of use if a text tells the model, or the user, to open it.
func servesOnRequest(like discover.Resemblance) bool {
	return slices.Contains([]discover.Resemblance{
		discover.LikeServers, discover.LikeMemory, discover.LikeAutoMemory, discover.LikeSkill, discover.LikeCommand,
		discover.LikePluginRules,
	}, like)
}

func checkLookalikes(p *lint.Pass) {
	var texts *neighbours
	for file := range p.Project.Own.All(discover.Lookalike) {
		if isBlank(file) || p.Root.InTemplate(p.Root.Dir) {
			continue
		}
		if texts == nil {
			texts = listNeighbours(p)
		}
		if !texts.mayName(file) {
			effect := lookalikeEffects[file.Resembles]
			p.In(file).Report(NeverRead, source.Span{}, "Claude Code never reads %s", p.Rel(file.Path)).
				Costs("%s", effect).SharesCause(effect)
		}
	}
}

func isBlank(file *claude.File) bool {
	return file.Source != nil && strings.Trim(file.Source.Text, "{}[] \t\r\n") == ""
}

// The bounds of the search for a file that names a lookalike.
const (
	maxNeighbours    = 1000
	largestNeighbour = 256 << 10
)

// neighbours are the files of a root that could make use of one that Claude Code does not read.
type neighbours struct {
	files []neighbour
	// tooMany means that none is looked at.
	tooMany bool
}

// neighbour is read only when needed, since the first that names a file settles the matter.
type neighbour struct {
	path string
	// read gives nil for a file that does not count.
	read func() *source.File
}

func listNeighbours(p *lint.Pass) *neighbours {
	searched := []string{
		schema.ClaudeFolder, schema.PluginFolder, schema.HooksFolder, schema.SkillsFolder, schema.CommandsFolder,
		schema.AgentsFolder, ".github", "scripts", "bin",
	}
	n, seen := &neighbours{}, 0
	for folders := []string{p.Root.Dir}; len(folders) > 0; folders = folders[1:] {
		entries, _ := p.FS.ReadDir(folders[0]) // the walk reports a folder that cannot be listed
		seen += len(entries)
		if seen > maxNeighbours {
			return &neighbours{tooMany: true}
		}
		for _, item := range entries {
			path := filepath.Join(folders[0], item.Name)
			if !item.Type.IsDir() {
				read := sync.OnceValue(func() *source.File { return readNeighbour(p.FS, path) })
				n.files = append(n.files, neighbour{path, read})
			} else if discover.RoleOf(item.Name)&discover.Installed == 0 &&
				(folders[0] != p.Root.Dir || slices.Contains(searched, item.Name)) {
				folders = append(folders, path)
			}
		}
	}
	return n
}

func readNeighbour(fsys source.FS, path string) *source.File {
	if file, err := fsys.Read(path, largestNeighbour); err == nil && !onlyListsFiles(file) {
		return file
	}
	return nil
}

// onlyListsFiles recognises the files that name a lookalike without using it, such as a baseline or a report.
func onlyListsFiles(file *source.File) bool {
	name := filepath.Base(file.Path)
	return name == ".gitignore" || name == config.FileName || strings.Contains(file.Text, NeverRead.Name)
}

func (n *neighbours) mayName(file *claude.File) bool {
	names := []string{filepath.Base(file.Path)}
	switch file.Resembles {
	case discover.LikePluginRules:
		names = []string{"rules/", `"rules"`, "'rules'", "/rules"}
	case discover.LikeSkill, discover.LikeClaudeFolder:
		names = []string{source.Rel(file.Root.Dir, file.Path)}
	case discover.LikePlugin:
		names = []string{source.Rel(file.Root.Dir, file.Path), "--plugin-dir"}
	case discover.LikeAutoMemory:
		names = append(names, ".claude/memory", "autoMemoryDirectory")
	}
	// An ignore file is reported even in doubt, since it is meant to protect secrets.
	if n.tooMany {
		return file.Resembles != discover.LikeIgnoreFile
	}
	inMarkdownToo := servesOnRequest(file.Resembles)
	return slices.ContainsFunc(n.files, func(other neighbour) bool {
		mayRead := !source.Within(file.Path, other.path) && (inMarkdownToo || filepath.Ext(other.path) != ".md")
		return mayRead && other.read() != nil && anyof.Substring(other.read().Text, names...)
	})
}
