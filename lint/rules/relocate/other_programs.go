package relocate

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// ServesAnotherProgram reports whether the pass's file is at the root of a plugin that other agents load too.
// Theirs read hooks.json and mcp.json there, so the file must stay.
func ServesAnotherProgram(p *lint.Pass) bool {
	return filepath.Dir(p.File.Path) == p.Root.Dir && IsSharedPlugin(p)
}

// IsSharedPlugin reports whether the pass's file is part of a plugin that also has a manifest for another program.
func IsSharedPlugin(p *lint.Pass) bool {
	if p.File.Scope != schema.Plugin {
		return false
	}
	entries, _ := p.FS.ReadDir(p.Root.Dir) // a folder that cannot be listed shows no other program
	return slices.ContainsFunc(entries, discover.IsOtherAgentsManifest)
}

// MayBePlugin reports whether the pass's .mcp.json may belong to a plugin without a manifest, which a marketplace
// outside the repository lists.
func MayBePlugin(p *lint.Pass) bool {
	isSubfolder := p.Root.Repo != "" && p.Root.Dir != p.Root.Repo
	if p.File.Kind != discover.MCP || !isSubfolder || HasSibling(p, schema.ClaudeFolder, schema.MemoryFileName) {
		return false
	}
	return HasSibling(p, schema.SkillsFolder, schema.CommandsFolder, schema.AgentsFolder, "claude-plugin") ||
		strings.Contains(source.Rel(p.Root.Repo, p.Root.Dir), "plugins/")
}

// HasSibling reports whether one of the names exists beside the pass's file.
func HasSibling(p *lint.Pass, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return source.Exists(p.FS, filepath.Join(filepath.Dir(p.File.Path), name))
	})
}
