package fix

import (
	"cmp"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// checkOtherClients declines a fix that would help one client and break another: one that reads the same file through a
// link, or one whose file a new file would hide.
func (t *trial) checkOtherClients(finding *lint.Finding) objection {
	file := finding.File
	for _, client := range schema.Clients {
		var paths []string
		for _, name := range client.Files {
			paths = append(paths, filepath.Join(cmp.Or(file.Base, file.Root.Dir), name))
		}
		if client.FirstFileOnly && file.Client != client && creates(finding.Fix, paths[0]) &&
			source.Exists(t.fsys, paths[1]) {
			return declined(client.Name + " would no longer read " + rel(finding, paths[1]))
		}
		// A client that reads Claude Code's file takes all that is written for Claude Code.
		isAlike := client == file.ReadBy() || file.Client == nil && client.ReadsClaudesServers()
		if file.Kind&(discover.MCP|discover.ClientServers) == 0 || isAlike {
			continue
		}
		for _, path := range paths {
			if path != file.Path && t.realPath(path) == t.realPath(file.Path) {
				return declined(client.Name + " reads the same file as " + rel(finding, path))
			}
		}
	}
	return objection{}
}

func creates(fix *lint.Fix, path string) bool {
	return slices.ContainsFunc(fix.Changes, func(change lint.Change) bool {
		return change.Op == lint.Create && change.Path == path || change.Op == lint.Move && change.To == path
	})
}
