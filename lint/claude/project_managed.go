package claude

import (
	"slices"

	"mcplint/lint/doc"
)

// PluginsOnly says why only plugins and managed files may bring "hooks", "mcp", "skills" or "agents", or is nil.
func (p *Project) PluginsOnly(kind string) *Problem {
	if p.Managed == nil {
		return nil
	}
	strict := p.Setting("strictPluginOnlyCustomization")
	for _, value := range append(strict.Items(), strict.Winner()) {
		if value.Node.IsTrue() || value.Node.Str() == kind {
			return turnedOff(value, "strictPluginOnlyCustomization admits only plugins as a source of "+kind)
		}
	}
	return nil
}

// ServersBlockedByPolicy lists those that would start, or wait for approval, but for the managed files.
func (p *Project) ServersBlockedByPolicy() []SessionServer {
	if p.Managed == nil {
		return nil
	}
	unmanaged := *p
	unmanaged.Managed = nil
	works := map[*doc.Node]bool{}
	for _, server := range unmanaged.Servers() {
		works[server.Node] = works[server.Node] || server.State.Starts()
	}
	return slices.DeleteFunc(p.Servers(), func(server SessionServer) bool {
		return !works[server.Node] || server.State != ServerBlocked && server.State != ServerRejected
	})
}
