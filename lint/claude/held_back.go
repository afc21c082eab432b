package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// AwaitsTrust reports whether the allow rules of a settings file count only once the user trusts the folder.
func (p *Project) AwaitsTrust(file *File) bool {
	return file.Scope == schema.Project && p.Target().Has(schema.AllowNeedsTrust) &&
		p.stateEntry().Get("hasTrustDialogAccepted").IsFalse() && len(file.Tree.Get("permissions", "allow").Items()) > 0
}

// ServersOfOtherFolders lists those that ~/.claude.json has only for another project, as `claude mcp add` writes
// them by default. Each name comes once.
func (p *Project) ServersOfOtherFolders() (servers []*Server) {
	taken := map[string]bool{}
	for _, server := range p.Servers() {
		taken[server.Name] = true
	}
	for _, server := range p.User.servers(discover.State) {
		if server.Scope == schema.Local && !taken[server.Name] {
			taken[server.Name] = true
			servers = append(servers, server)
		}
	}
	return servers
}

// PagesNamedIn lists the Markdown files that a memory file names by their paths or links to, which loads none of them.
func (p *Project) PagesNamedIn(file *MemoryFile) (paths []string) {
	const maxLookUps = 200
	w, lookUps := memoryWalk{project: p}, 0
	isBoundary := func(r rune) bool { return strings.ContainsRune(" \t\r\n`'\"()[]<>|*,;:#", r) }
	for word := range strings.FieldsFuncSeq(file.Source.Text, isBoundary) {
		word = strings.TrimRight(word, ".")
		if !anyof.Suffix(word, ".md", ".mdc") || filepath.Base(word) == "README.md" || lookUps == maxLookUps {
			continue
		}
		lookUps++
		for _, dir := range [...]string{filepath.Dir(file.RealPath), file.Folder.Dir} {
			if path, status := w.locate(file.Folder.FS, dir, word); status == Imported && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
