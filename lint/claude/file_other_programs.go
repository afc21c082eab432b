package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// ServesAnotherProgram reports whether the file is at the root of a plugin that other agents load too.
// Theirs read hooks.json and mcp.json there, so the file must stay.
func (f *File) ServesAnotherProgram(fsys source.FS) bool {
	return filepath.Dir(f.Path) == f.Root.Dir && f.IsInSharedPlugin(fsys)
}

// IsInSharedPlugin reports whether the file is part of a plugin that also has a manifest for another program.
func (f *File) IsInSharedPlugin(fsys source.FS) bool {
	if f.Scope != schema.Plugin {
		return false
	}
	entries, _ := fsys.ReadDir(f.Root.Dir) // a folder that cannot be listed shows no other program
	return slices.ContainsFunc(entries, discover.IsOtherAgentsManifest)
}

// MayBePlugin reports whether a .mcp.json may belong to a plugin without a manifest, which a marketplace
// outside the repository lists.
func (f *File) MayBePlugin(fsys source.FS) bool {
	isSubfolder := f.Root.Repo != "" && f.Root.Dir != f.Root.Repo
	if f.Kind != discover.MCP || !isSubfolder || f.HasSibling(fsys, schema.ClaudeFolder, schema.MemoryFileName) {
		return false
	}
	return f.HasSibling(fsys, schema.SkillsFolder, schema.CommandsFolder, schema.AgentsFolder, "claude-plugin") ||
		strings.Contains(source.Rel(f.Root.Repo, f.Root.Dir), "plugins/")
}

// HasSibling reports whether one of the names exists beside the file.
func (f *File) HasSibling(fsys source.FS, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return source.Exists(fsys, filepath.Join(filepath.Dir(f.Path), name))
	})
}
