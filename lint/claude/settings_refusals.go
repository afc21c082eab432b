package claude

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// Refusal is a value of the right type that Claude still does not take.
type Refusal struct {
	Node *doc.Node
	Loss schema.Loss
	// Problem completes a sentence that starts with the value's name.
	Problem string
	// Newer is set where only the target release is too old for the value.
	Newer *schema.NewerValue
}

func (f *File) refuse(node *doc.Node, loss schema.Loss, problem string) {
	loss = f.lossInRelease(node, loss)
	f.Settings.Refusals = append(f.Settings.Refusals, Refusal{Node: node, Loss: loss, Problem: problem})
	f.loseSetting(node, loss)
}

func (f *File) readRefusals() {
	f.refuseNewerValues()
	for _, list := range []string{schema.AllowedServersKey, schema.DeniedServersKey} {
		for _, entry := range f.Setting(list).Items() {
			f.refuseServerFilter(entry, list == schema.AllowedServersKey)
		}
	}
	for _, key := range []string{"extraKnownMarketplaces", "additionalMarketplaces"} {
		for entry := range f.Setting(key).Members() {
			f.refuseKnownMarketplace(entry)
		}
	}
	// These are validated even in a scope that ignores them.
	for _, key := range []string{"strictKnownMarketplaces", "allowedMarketplaces", "blockedMarketplaces"} {
		for _, origin := range f.Tree.Get(key).Items() {
			if f.Target().Has(schema.FindSetting(key).Since) {
				f.refuseOrigin(origin, schema.LosesFile)
			}
		}
	}
	f.refuseCredentialNames()
	f.refuseInOlderReleases()
	if theme := f.Setting("theme"); theme.Is(schema.String) && !schema.IsTheme(theme.Text) {
		f.refuse(theme, schema.LosesSilently, `must be a built-in theme, or "custom:" and a name, not `+theme.Describe())
	}
	for _, service := range f.Setting("sandbox", "network", "allowMachLookup").Items() {
		if strings.Contains(strings.TrimSuffix(service.Str(), "*"), "*") {
			f.refuse(service, schema.LosesFile, `may have a "*" only at its end`)
		}
	}
}

// refuseInOlderReleases makes the demands that later releases gave up.
func (f *File) refuseInOlderReleases() {
	const tipsKey = "spinnerTipsOverride"
	target := f.Target()
	if tips := f.Setting(tipsKey); tips != nil && tips.Get("tips") == nil && !f.sparedBy(tips) {
		f.refuse(tips, schema.LosesFile, `must have "tips" in Claude Code `+target.Version().String())
	}
	if window := f.Setting("autoCompactWindow"); window != nil && !target.Has(schema.AnyCompactWindow) {
		if tokens, _ := window.Number(); tokens > schema.OldMaxCompactWindow {
			f.refuse(window, schema.LosesSilently, "is too large for Claude Code "+target.Version().String())
		}
	}
}

func (f *File) refuseCredentialNames() {
	for _, entry := range f.Setting("sandbox", "credentials", "envVars").Items() {
		f.refuseVariableName(entry.Get("name"))
	}
	pairs := schema.FindSetting("sandbox", "credentials", "awsPairs")
	taken := map[string]bool{}
	if !f.Target().Has(pairs.Since) {
		return
	}
	for _, pair := range f.Tree.Get("sandbox", "credentials", pairs.Name).Items() {
		for _, slot := range pairs.Item.Fields {
			name := pair.Get(slot.Name)
			if f.refuseVariableName(name); taken[name.Str()] && variable.IsName(name.Str()) {
				f.refuse(name, schema.LosesFile, "names a variable that awsPairs already uses")
			}
			taken[name.Str()] = true
		}
	}
}

func (f *File) refuseVariableName(name *doc.Node) {
	if name.Is(schema.String) && !variable.IsName(name.Text) {
		f.refuse(name, schema.LosesFile, "must be the name of a variable, not "+name.Describe())
	}
}

func (f *File) refuseNewerValues() {
	for i := range schema.NewerValues {
		newer := &schema.NewerValues[i]
		if f.Target().Has(newer.Since) {
			continue
		}
		if node := f.Setting(newer.Keys...); node != nil && newer.Is(node.Type, node.Text) {
			f.refuse(node, schema.LosesFile, "cannot be "+node.Describe()+" in Claude Code "+f.Target().Version().String())
			f.Settings.Refusals[len(f.Settings.Refusals)-1].Newer = newer
		}
	}
}

func (f *File) refuseServerFilter(entry *doc.Node, allows bool) {
	keys := schema.Names(schema.FindSetting(schema.AllowedServersKey).Item.Fields)
	ways := 0
	for member := range entry.Members() {
		if slices.Contains(keys, member.Key) {
			ways++
		} else if near.Miss(member.Key, keys) != "" {
			f.loseSetting(entry, f.lossInRelease(entry, schema.LosesKey)) // the misspelling is the one cause
		}
	}
	name, command := entry.Get("serverName"), entry.Get("serverCommand")
	switch {
	case f.Settings.Ignores(entry) != "":
	case ways != 1:
		f.refuse(entry, schema.LosesKey, `must have exactly one of "serverName", "serverCommand" and "serverUrl"`)
	case command != nil && len(command.Children) == 0:
		f.refuse(command, schema.LosesKey, "must not be empty")
	case allows && name != nil && (name.Text == "" || schema.MCPName(name.Text) != name.Text):
		f.refuse(name, schema.LosesKey, `may hold only letters, digits, "-" and "_"`)
	case name != nil && (name.Text == "" || strings.TrimSpace(name.Text) != name.Text):
		f.refuse(name, schema.LosesKey, "must not be empty, nor start or end with white space")
	}
}

func (f *File) refuseKnownMarketplace(entry *doc.Node) {
	origin := entry.Get("source")
	kind, name := origin.Get("source").Str(), origin.Get("name")
	switch {
	case f.Settings.Ignores(entry) != "":
	case kind == "settings" && name != nil && name.Text != entry.Key:
		f.refuse(name, schema.LosesKey, "must equal the marketplace's key, "+doc.Quote(entry.Key))
	default:
		f.refuseOrigin(origin, schema.LosesKey)
	}
}

func (f *File) refuseOrigin(origin *doc.Node, loss schema.Loss) {
	if address := origin.Get("url"); origin.Get("source").Str() == "url" && address.Is(schema.String) && !hasScheme(address.Text) {
		f.refuse(address, loss, "must be a URL, not "+address.Describe())
	}
	for _, plugin := range origin.Get("plugins").Items() {
		inspectRemoteSource(plugin.Get("source"), f.Target(), func(node *doc.Node, need string) { f.refuse(node, loss, "must "+need) })
	}
}

func hasScheme(address string) bool {
	scheme, _, found := strings.Cut(address, ":")
	return found && scheme != "" && !strings.ContainsAny(scheme, "@/ ")
}
