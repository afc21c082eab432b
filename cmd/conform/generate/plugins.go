package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

const (
	pluginFolder  = "plugins/" + id
	pluginDir     = "project/" + pluginFolder + "/"
	manifestPath  = pluginDir + schema.PluginFolder + "/plugin.json"
	cataloguePath = "project/" + schema.PluginFolder + "/marketplace.json"
)

func inPlugin(in input.Input, manifest any) input.Input {
	return in.File(manifestPath, manifest).With(input.Plugin, pluginFolder).With(input.Share, input.SharesStart).
		With(input.Needs, input.PluginLoads.Fact(id))
}

// withExtras adds the components that a manifest's paths can name.
func withExtras(in input.Input) input.Input {
	text := frontMatter(object{"description": "Does more."})
	return in.File(pluginDir+"extra/more/SKILL.md", text).File(pluginDir+"loose/more.md", text)
}

// isPathOrForeign recognises fields whose contents other families cover, or that need another plugin.
func isPathOrForeign(field *schema.Field) bool {
	return isHooks(field) || field.Role == schema.RoleServers || field.Name == "dependencies"
}

// pluginMutations leaves out the samples that are right for the table but cannot work as they stand.
func pluginMutations(r *rand.Rand, table *schema.Field, closed func(*schema.Field) bool) []mutation {
	return slices.DeleteFunc(mutations(r, table, closed), func(m mutation) bool {
		key := strings.Split(m.pointer, "/")[1]
		switch {
		case key == "dependencies" && strings.Contains(m.about, `["`):
			return true
		case !m.valid:
			return false
		}
		return key == "defaultEnabled" || schema.PathSuffixes(key) != nil || schema.PathSuffixes(m.field.Name) != nil
	})
}

func plugins(r *rand.Rand) (inputs []input.Input) {
	for _, m := range pluginMutations(r, &schema.Manifest, isPathOrForeign) {
		inputs = append(inputs, withExtras(inPlugin(m.start("manifest"), m.document)))
	}
	for _, m := range mutations(r, &schema.LSPFile, nothingClosed) {
		inputs = append(inputs, inPlugin(m.start("manifest lspServers"), object{"name": id, "lspServers": m.document}))
	}
	for _, component := range []struct {
		key, path string
		kind      input.Kind
	}{{"skills", "extra", input.SkillLoads}, {"commands", "loose/more.md", input.SkillLoads},
		{"agents", "loose/more.md", input.AgentLoads}} {
		forms := []string{"./*", "*", "/*", "../*", "./../*", "./loose/../*", "${CLAUDE_PLUGIN_ROOT}/*", `.\*`, "./*/",
			"./*x", ".//*"}
		for _, form := range forms {
			path := strings.Replace(form, "*", component.path, 1)
			manifest := object{"name": id, component.key: pick[any](r, path, list{path})}
			in := inPlugin(input.New("manifest %s", input.JSON(manifest)), manifest)
			inputs = append(inputs, withExtras(in).With(input.Needs, component.kind.Fact(id+":more")))
		}
	}
	for _, name := range []string{"P a", "P:a", "P@a", "P/a", "P_A.b", "claude-P", "Pñ"} {
		in := inPlugin(input.New("plugin named %s", name), object{"name": withID(name)}).Without(input.Needs)
		inputs = append(inputs, in.With(input.Needs, input.PluginLoads.Fact(withID(name))))
	}
	return inputs
}

// marketplaces adds a catalogue and installs its one plugin, which always lies in the project.
func marketplaces(r *rand.Rand) (inputs []input.Input) {
	entry := func() object { return object{"name": id, "source": "./" + pluginFolder} }
	isEntries := func(field *schema.Field) bool { return field.Name == "plugins" }
	for _, m := range mutations(r, &schema.Marketplace, isEntries) {
		catalogue := m.document.(object)
		if !isEntries(m.field) || m.valid {
			catalogue["plugins"] = list{entry()}
		} else if strings.Contains(m.about, "[]") {
			continue
		}
		inputs = append(inputs, inMarketplace(m.start("catalogue"), catalogue))
	}
	entries := schema.Find(schema.Marketplace.Fields, "plugins").Item
	isDeep := func(field *schema.Field) bool { return field.Name != "author" }
	for _, m := range pluginMutations(r, entries, isDeep) {
		listed := m.document.(object)
		if listed["source"] == id {
			listed["source"] = entry()["source"]
		}
		inputs = append(inputs, withExtras(inMarketplace(m.start("catalogue's entry"), catalogueOf(listed))))
	}
	sources := []string{
		pluginFolder, "./" + pluginFolder + "/", "./plugins/../" + pluginFolder, "/" + pluginFolder, "./none",
	}
	for _, source := range sources {
		inputs = append(inputs, inMarketplace(input.New("catalogue's source %s", source),
			catalogueOf(object{"name": id, "source": source})))
	}
	return inputs
}

func catalogueOf(entry object) object {
	return object{"name": id, "owner": object{"name": "Team"}, "plugins": list{entry}}
}

func inMarketplace(in input.Input, catalogue object) input.Input {
	return in.File(cataloguePath, catalogue).File(manifestPath, object{"name": id}).
		With(input.Setup, "plugin marketplace add ./", "plugin install "+id+"@"+id).
		With(input.Needs, input.PluginLoads.Fact(id))
}
