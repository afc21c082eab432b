package discover

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

func (w *walker) claudeFolderOf(p *pending, item source.DirEntry) {
	folder := p.child(item.Name, (*walker).claudeFolder)
	if folder.path != w.Locations.Config {
		folder.base, folder.entry.Kind = folder.path, Settings
		w.follow(folder, item)
	} else if w.Targets.Overlaps(folder.path) {
		w.userFolder()
	}
}

// claudeFolder sorts out a project's .claude, or the user's.
func (w *walker) claudeFolder(p *pending, entries []source.DirEntry) {
	isUser := p.entry.Scope == schema.User
	w.claudeFolderLookalikes(p, entries)
	// A plugin may share the folder. Its skills and agents are judged as the project's, and the rest later as its own.
	isPlugin := !isUser && (p.area.lists(p.path) || has(entries, schema.PluginFolder) && hasManifest(w.FS, p.path))
	if isPlugin {
		w.record(func() { w.plugins[p.path] = p.area })
	}
	for _, item := range entries {
		if isPlugin && (item.Name == schema.HooksFolder || item.Name == schema.ServersFileName) {
			continue
		}
		folder := p.child(item.Name, (*walker).plainFolder)
		if kind, name := componentFolder(item.Name); kind != 0 {
			folder.asComponents(kind)
			if !p.area.finds(item.Name, name) {
				folder.entry = folder.entry.stray(MisnamedFolder, join(p.path, name))
			}
			if w.follow(folder, item) {
				continue
			}
			if item.Name == schema.SkillsFolder {
				w.found(p, p.file(item, Skill).stray(LinkAsText, ""))
			}
		}
		switch {
		case !item.Type.IsDir(), item.Name == schema.SettingsFileName, item.Name == schema.LocalSettingsFileName:
			w.claudeFile(p, item, entries)
		case item.Name == schema.HooksFolder:
			w.descend(p.child(item.Name, (*walker).hooksFolder))
		case !isUser:
			folder.base, folder.entry.Kind = "", 0
			w.maybeDescend(folder, item.Name)
		}
	}
}

func (w *walker) claudeFile(p *pending, item source.DirEntry, entries []source.DirEntry) {
	settings := join(p.path, schema.SettingsFileName)
	local := join(p.path, schema.LocalSettingsFileName)
	entry := p.file(item, Settings)
	isUser := entry.Scope == schema.User
	switch name := strings.ToLower(item.Name); name {
	case schema.SettingsFileName:
		if !p.area.finds(item.Name, name) {
			entry = entry.stray(WrongName, settings)
		}
	case schema.LocalSettingsFileName, "local.settings.json", "settings.local.jsonc":
		if isUser {
			entry = entry.stray(Misplaced, settings)
			break
		}
		entry.Scope = schema.Local
		if !p.area.finds(item.Name, schema.LocalSettingsFileName) {
			entry = entry.stray(WrongName, local)
		}
	case "settings.jsonc", "settings.yaml", "settings.yml", "setting.json", "config.json",
		schema.ManagedSettingsFileName:
		entry = entry.stray(WrongName, settings)
	case schema.HooksFileName:
		entry = p.file(item, Hooks).stray(Misplaced, settings)
	case schema.ServersFileName, "mcp.json", "claude_code_config.json":
		entry = p.file(item, MCP).stray(Misplaced, join(entry.Root.Dir, schema.ServersFileName))
		if isUser {
			entry.Belongs = w.Locations.State
		}
	default:
		w.plainMarkdown(p, item, entries)
		w.anywhere(p, item)
		return
	}
	w.found(p, entry)
}

// hooksFolder looks in .claude/hooks for the file that only a plugin may have, and for scripts that expect to be
// found there.
func (w *walker) hooksFolder(p *pending, entries []source.DirEntry) {
	for _, item := range entries {
		if item.Name == schema.HooksFileName {
			w.found(p, p.file(item, Hooks).stray(Misplaced, join(p.base, schema.SettingsFileName)))
		} else if isNamedAfterEvent(item.Name) {
			w.lookalike(p, item, LikeHook)
		}
	}
}
