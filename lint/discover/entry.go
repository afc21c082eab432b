// Package discover walks a repository and tells, for each of Claude's files, what it is and where it belongs.
package discover

import (
	"cmp"
	"sync"

	"mcplint/lint/config"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Kind is a set of kinds of file. An Entry has exactly one.
type Kind uint32

// The kinds of file.
const (
	Settings      Kind = 1 << iota
	State              // ~/.claude.json
	MCP                // .mcp.json, managed-mcp.json, or a file that a plugin's mcpServers names
	ClientServers      // the servers of another client than Claude Code, such as Claude Desktop
	Hooks              // a plugin's hooks file
	Manifest           // plugin.json
	Marketplace        // marketplace.json
	LSP                // .lsp.json
	Bundle             // any manifest.json; only its content tells whether it is an MCP Bundle's
	ToolList           // *.mcp-tools.json
	Skill
	Command
	Agent
	OutputStyle
	Rule   // a file below .claude/rules
	Memory // CLAUDE.md and CLAUDE.local.md
	AgentsMD
	ClientSkill // a skill in a folder that only other clients read
	Workflow    // any of GitHub's; only its content tells whether it runs Claude Code
	// Unlisted is a folder that cannot be listed, and so may hold any of them.
	Unlisted
	// Lookalike is a file or folder that is named like configuration, though Claude has nothing of that name.
	Lookalike

	JSONKinds        = Skill - 1
	FrontMatterKinds = Skill | Command | Agent | OutputStyle | Rule
	MarkdownKinds    = FrontMatterKinds | Memory | AgentsMD | ClientSkill
	AllKinds         = JSONKinds | MarkdownKinds
)

// Stray says why Claude does not read a file. The zero value means that it does.
type Stray uint8

// The ways to stray. The walk judges by names alone, so a stray file may well be another program's.
const (
	Misplaced        Stray = iota + 1 // in a place, or under a name, that is never read
	WrongName                         // skill.md, claude.md
	WrongType                         // an agent in .yaml, a rule in .mdc
	Loose                             // skills/x.md, skills/SKILL.md
	TooDeep                           // skills/a/b/SKILL.md
	MisnamedFolder                    // below .claude/skill, command, agent or rule
	BrokenLink                        // a link that leads nowhere
	LinkAsText                        // a small file where a skill's folder should be
	Reserved                          // skills/synced/SKILL.md
	InManifestFolder                  // a component below .claude-plugin
	Replaced                          // in a default folder that the manifest replaces
)

// String says, as a clause, why the file is not read.
func (s Stray) String() string {
	return [...]string{
		Misplaced:        "no file of that name is read in that place",
		WrongName:        "its name is not exactly right",
		WrongType:        "only .md files load",
		Loose:            "a skill needs a folder of its own",
		TooDeep:          "it lies too deep in the folder of skills",
		MisnamedFolder:   "its folder's name is not exactly right",
		BrokenLink:       "the link leads nowhere",
		LinkAsText:       "it is a link that was saved as text",
		Reserved:         "its folder's name is reserved",
		InManifestFolder: "it lies in " + schema.PluginFolder,
		Replaced:         "the manifest replaces its folder",
	}[s]
}

// Root is a folder that Claude loads configuration from as a whole.
type Root struct {
	// Dir is the project's or plugin's folder, the user's ~/.claude, or the managed folder.
	Dir string
	// Scope is Project, Plugin, User or Managed.
	Scope schema.Scope
	// Parent is the project that holds this one, if any.
	Parent *Root
	// Repo is the repository's root. Nothing outside it is read; for the user's and managed files it is "".
	Repo string
	// Name is a plugin's name: its manifest's, its marketplace entry's or its folder's.
	Name   string
	Config *config.Config
	// Home and Machine lead to the scripts that commands name outside a repository. They are set only for
	// the user's and managed files, and for all files once those are asked for.
	Home    string
	Machine source.FS
	// Role tells whether a project is a HomeCopy or a UserFolderCopy.
	Role Role
	// Standalone marks files that are kept to be installed elsewhere, and that no session loads from here:
	// free-standing skills, with Scope Project, or a copy of managed settings.
	Standalone bool
	// ServesProgram marks free-standing skills beside the sources of a program, which may read keys of its own.
	ServesProgram bool
	// Listed marks a plugin whose folder is the source of a marketplace entry.
	Listed bool
	// feedsListed marks a plugin whose namesake in another folder is the one that users get, as after a build.
	feedsListed bool

	// targets are those of the walk.
	targets *Targets
	// shown are the other clients of which the folder holds a sign.
	shown []*schema.Client
	// gitignores remembers, by folder, what Ignored has read.
	gitignores sync.Map
}

// IsFreeSkills reports whether the root holds skills that belong to no project or plugin.
func (r *Root) IsFreeSkills() bool { return r.Standalone && r.Scope == schema.Project }

// Compare orders roots by their folders, a project before the plugin in the same one.
func (r *Root) Compare(other *Root) int {
	return cmp.Or(cmp.Compare(r.Dir, other.Dir), cmp.Compare(r.Scope, other.Scope))
}

// Entry is a file that the walk found. Its paths are absolute.
type Entry struct {
	Path  string
	Kind  Kind
	Scope schema.Scope
	Root  *Root
	// Client is set for ClientServers.
	Client *schema.Client
	// Base is the folder, such as the project's, for which another client's file or skill counts.
	Base string
	// Name is what its place calls a skill, command, agent or style, with ":" between folders.
	Name string
	// Plugin is the name of the plugin that loads the file. Marketplace entries can share one Root.
	Plugin string
	// Listed is the path by which a manifest or a marketplace entry names the file or a folder above it, if one does.
	Listed string

	Stray Stray
	// Belongs is where Claude would read a stray file, if there is such a place.
	Belongs string
	// Resembles is set for a Lookalike.
	Resembles Resemblance
	// Excused marks a skill that lies too deep, but that its manifest leaves out on purpose or lists from a wrong
	// place.
	Excused bool

	// Inline marks text that is written into a workflow at Path, and so is shared whatever its Scope.
	Inline bool
	// Linked marks a path that may be a link, and so may lead out of the repository.
	Linked bool
	// Siblings lists the file's folder, so that a check need not ask the disk again. Only the first check of a
	// skill has it.
	Siblings []source.DirEntry
}

// ReadBy is the program whose file it is.
func (e *Entry) ReadBy() *schema.Client { return cmp.Or(e.Client, &schema.ClaudeCode) }

// ExpandedVariables are those that are replaced in the file's servers. In an agent's front matter none is.
func (e *Entry) ExpandedVariables() schema.Variables {
	if e.Kind == Agent {
		return 0
	}
	return e.ReadBy().Variables
}

// ToolListSuffix ends the name of a file that holds a server's saved answer.
const ToolListSuffix = ".mcp-tools.json"
