package claude

import (
	"path/filepath"

	"mcplint/lint/claude/atpath"
	"mcplint/lint/claude/pathglob"
	"mcplint/lint/discover"
	"mcplint/schema"
)

// MemoryKinds are the files whose text Claude takes as instructions.
const MemoryKinds = discover.Memory | discover.AgentsMD | discover.Rule

// Memory is the view of a memory file or rule.
type Memory struct {
	Mentions []atpath.Mention
	// Paths limits a rule to the sessions that read a matching file.
	Paths pathglob.List
}

func readMemory(f *File) {
	f.Memory = &Memory{}
	if f.Kind == discover.Rule {
		f.Memory.Paths = pathglob.Read(f.Tree.Get("paths"), f.Root.Dir)
	}
	f.Memory.Mentions = atpath.Find(f.Source.Text, f.Target())
}

// GovernedDir is the folder whose files a CLAUDE.md or AGENTS.md is about.
func (f *File) GovernedDir() string {
	dir := filepath.Dir(f.Path)
	if dir != f.Root.Dir && filepath.Base(dir) == schema.ClaudeFolder {
		return filepath.Dir(dir)
	}
	return dir
}
