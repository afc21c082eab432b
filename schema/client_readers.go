package schema

// SharedSkillsFolder is where every client but Claude's own looks for skills.
const SharedSkillsFolder = ".agents/skills"

const claudeSkills = ClaudeFolder + "/" + SkillsFolder

// SkillReader says where a client finds skills, and what it asks of them.
type SkillReader struct {
	// Folders are a project's, with its own first, and UserFolders lie in the home folder.
	Folders, UserFolders []string
	// Nested means that it looks below the first level of folders.
	Nested bool
	Parser FrontMatterParser
	// Fields are the keys of front matter for whose value it skips a skill.
	Fields     []Field
	RefusesBOM bool
	// The limits are in UTF-16 units; zero is none. NameCharacters is as for a server, but never starts the name.
	NameLimit, DescriptionLimit int
	NameCharacters              string
}

// FrontMatterParser is what a client does with front matter that is not valid YAML. The zero value lists any file.
type FrontMatterParser uint8

// The parsers.
const (
	StrictYAML   FrontMatterParser = iota + 1
	QuotesColons                   // it tries again, taking each top-level value that holds a colon as text
	QuotesValues                   // it quotes values of one line, at any depth, and lets unknown keys repeat
	ReadsLines                     // it falls back on the lines that start with its keys
)

// HookReader is an event of Claude's that a client knows. One fault in its hooks makes the client drop the file.
type HookReader struct {
	Event string
	// Beside commands and HTTP, TakesPrompt allows a prompt.
	RefusesEmptyMatcher, NeedsHTTPS, TakesPrompt bool
}
