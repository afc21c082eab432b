package mcp

import (
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/schema"
)

// isForAnotherAgent reports whether the file is the .mcp.json of a plugin that other agents load too.
func isForAnotherAgent(p *lint.Pass) bool {
	return p.File.Kind == discover.MCP && filepath.Base(p.File.Path) == schema.ServersFileName && relocate.ServesAnotherProgram(p)
}

// replacedServers names the servers of such a file for which Claude's manifest has its own, so that only the others start them.
func replacedServers(p *lint.Pass) map[string]bool {
	if !isForAnotherAgent(p) {
		return nil
	}
	manifest := readTree(p, filepath.Join(p.Root.Dir, schema.PluginFolder, schema.ManifestFileName))
	holders := []*doc.Node{manifest.Get(schema.ServersKey)}
	for _, named := range discover.ComponentPaths(manifest, schema.ServersKey) {
		if path := filepath.Join(p.Root.Dir, named.Text); path != p.File.Path {
			holders = append(holders, claude.StrayServers(readTree(p, path)))
		}
	}
	names := map[string]bool{}
	for _, holder := range holders {
		for server := range holder.Members() {
			names[server.Key] = true
		}
	}
	return names
}

// readTree is nil for a file that cannot be read, which has its own finding.
func readTree(p *lint.Pass, path string) *doc.Node {
	_, parsed, err := p.ReadJSON(path)
	if err != nil {
		return nil
	}
	return parsed.Root
}
