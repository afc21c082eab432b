package machine

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

var marketplaceNotAdded = &lint.Rule{
	Name:     "marketplace-not-added",
	Severity: lint.Warning,
	Summary:  "a project enables a plugin of a marketplace that this machine does not know",
	Effect: "Claude Code skips the plugin, without a message; declare the marketplace in extraKnownMarketplaces, " +
		"or run `claude plugin marketplace add`",
	Detail: "`enabledPlugins` does not say where a marketplace is, so a fresh clone lacks the plugins that work for " +
		"the one who added it. It is not reported where a variable moves the folder of plugins.",
	Evidence: lint.Observed,
}

func (s *Session) checkMarketplaces(p *lint.Pass) {
	isMoved := s.env.Get("CLAUDE_CODE_PLUGIN_CACHE_DIR") != "" || s.env.Get("CLAUDE_CODE_PLUGIN_SEED_DIR") != ""
	if isMoved || p.Project.User == nil || p.Project.Own.Scope == schema.User {
		return
	}
	plugins := p.Project.PluginsOutOfSight()
	if len(plugins) == 0 {
		return
	}
	var record string
	path := filepath.Join(p.Project.User.Dir, "plugins", schema.KnownMarketplacesFileName)
	if file, err := p.Project.User.Machine.Read(path, source.MaxSize); err == nil {
		record = file.Text
	} else if !errors.Is(err, fs.ErrNotExist) {
		return
	}
	for _, plugin := range plugins {
		_, name, _ := strings.Cut(plugin.Node.Key, "@")
		isKnown := name == "" || schema.NeedsNoAdding(name) || strings.Contains(record, doc.String(name)) ||
			declaresMarketplace(p.Project, name)
		if !isKnown && plugin.File.Root == p.Root {
			p.In(plugin.File).Report(marketplaceNotAdded, plugin.Node.KeySpan,
				"the marketplace %s is neither added on this machine nor declared in settings", doc.Quote(name))
		}
	}
}

func declaresMarketplace(project *claude.Project, name string) bool {
	return project.Setting("extraKnownMarketplaces", name).Node() != nil ||
		project.Setting("additionalMarketplaces", name).Node() != nil
}
