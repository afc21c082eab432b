package plugins

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
)

// repositoryName is the OWNER/REPO of a shorthand or an address on GitHub, in lower case; or "".
func repositoryName(address string) string {
	address = strings.TrimSuffix(strings.TrimRight(strings.ToLower(address), "/."), ".git")
	if _, rest, found := strings.Cut(address, "github.com"); found {
		address = strings.TrimLeft(rest, ":/")
	}
	if strings.Count(address, "/") != 1 || strings.ContainsAny(address, "<>{}$@#:") ||
		anyof.Prefix(address, ".", "/", "~") {
		return ""
	}
	return address
}

// remoteNames lists the repositories on GitHub that the checkout's remotes lead to.
func remoteNames(p *lint.Pass) (names []string) {
	isRemote := false
	for line := range strings.Lines(source.TextOf(p.FS, filepath.Join(p.Root.Repo, ".git", "config"))) {
		key, address, _ := strings.Cut(strings.TrimSpace(line), " = ")
		if strings.HasPrefix(key, "[") {
			isRemote = strings.HasPrefix(key, "[remote ")
		} else if isRemote && key == "url" {
			names = append(names, repositoryName(address))
		}
	}
	return names
}

func isThisRepository(p *lint.Pass, name string) bool {
	if name == "" {
		return false
	}
	if remotes := remoteNames(p); len(remotes) > 0 {
		return slices.Contains(remotes, name)
	}
	return slices.ContainsFunc(p.Project.Plugins, func(plugin *claude.Folder) bool {
		manifest := plugin.Manifest()
		if manifest == nil {
			return false
		}
		leadsThere := func(key string) bool { return repositoryName(manifest.Tree.Get(key).Str()) == name }
		return plugin.Name == path.Base(name) || leadsThere("repository") || leadsThere("homepage")
	})
}

// isAnthropics reports whether the owner, the checkout's folder or git's remotes point at Anthropic's organisation.
func isAnthropics(p *lint.Pass, owner *doc.Node) bool {
	const organisation = "anthropics"
	if strings.HasPrefix(owner.Get("name").Str(), "Anthropic") ||
		strings.HasSuffix(owner.Get("email").Str(), "@anthropic.com") ||
		strings.Contains(filepath.ToSlash(p.Root.Repo), "/"+organisation) {
		return true
	}
	return slices.ContainsFunc(remoteNames(p), func(name string) bool { return path.Dir(name) == organisation })
}
