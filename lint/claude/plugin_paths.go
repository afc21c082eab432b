package claude

import (
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/address"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// PluginPath is a string in a manifest or a marketplace entry that gives the path of components.
type PluginPath struct {
	*doc.Node
	// Component is the key that it is under.
	Component string
}

// PluginPaths lists the paths of a manifest or an entry. The URL of a server's bundle does not count.
func PluginPaths(manifest *doc.Node) []PluginPath {
	var paths []PluginPath
	for _, holder := range []*doc.Node{manifest, manifest.Get("experimental")} {
		for member := range holder.Members() {
			field := schema.Find(schema.Manifest.Fields, member.Key)
			if field == nil || field.Role == 0 || holder != manifest && !field.Deprecated {
				continue
			}
			for _, node := range discover.ComponentPaths(holder, member.Key) {
				path := PluginPath{node, member.Key}
				if !path.isBundleURL() && (node == member || field.Item.Role == schema.RolePluginPath) {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

func (p PluginPath) isBundleURL() bool {
	return p.Component == schema.ServersKey && address.IsURL(p.Text) && p.HasSuffix() &&
		!strings.HasSuffix(p.Text, ".json")
}

// HasSuffix reports whether the path ends as its component demands.
func (p PluginPath) HasSuffix() bool {
	suffixes := schema.PathSuffixes(p.Component)
	return suffixes == nil || anyof.Suffix(p.Text, suffixes...)
}

// Requirement says what is wrong with the form of a path, as the text that follows "must". It is "" if Claude accepts
// the form.
func (p PluginPath) Requirement(target *schema.Target) string {
	var needs []string
	skillsAtRoot := p.Text == "." && p.Component == "skills" && target.Has(schema.SkillsAtPluginRoot)
	if !strings.HasPrefix(p.Text, "./") && !skillsAtRoot {
		needs = append(needs, `start with "./"`)
	}
	if !p.HasSuffix() {
		needs = append(needs, "end in "+doc.Quote(schema.PathSuffixes(p.Component)[0]))
	}
	return strings.Join(needs, " and ")
}
