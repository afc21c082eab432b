package claude

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/address"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// refuse records a value that has the right type but is still invalid. words follow the value's name in the message.
func (r settingsReader) refuse(node *doc.Node, loss schema.Loss, words string) {
	r.record(r.problem(Refused, node, r.lossInRelease(node, loss), node.Label()+" "+words))
}

// checkConstraints finds what the table cannot express.
func (r settingsReader) checkConstraints() {
	for member := range r.Tree.Members() {
		if field := schema.FindSetting(member.Key); field != nil && field.Alias != "" && r.Setting(field.Alias) != nil {
			r.refuse(r.Setting(field.Alias), schema.LosesSilently,
				"is another name for "+member.Key+", which this file has too")
		}
	}
	for _, list := range []string{schema.AllowedServersKey, schema.DeniedServersKey} {
		for _, entry := range r.Setting(list).Items() {
			r.refuseServerFilter(entry, list == schema.AllowedServersKey)
		}
	}
	for _, key := range []string{"extraKnownMarketplaces", "additionalMarketplaces"} {
		for entry := range r.Setting(key).Members() {
			r.refuseKnownMarketplace(entry)
		}
	}
	// These are validated even in a scope that ignores them.
	for _, key := range []string{"strictKnownMarketplaces", "allowedMarketplaces", "blockedMarketplaces"} {
		for _, origin := range r.Tree.Get(key).Items() {
			if r.Target().Has(schema.FindSetting(key).Since) {
				r.refuseOrigin(origin, schema.LosesFile)
			}
		}
	}
	r.refuseCredentialNames()
	r.refuseInManaged()
	r.refuseInOlderReleases()
	if theme := r.Setting("theme"); theme.Is(schema.String) && !schema.IsTheme(theme.Text) {
		r.refuse(theme, schema.LosesSilently,
			`must be a built-in theme, or "custom:" and a name, not `+theme.Describe())
	}
	for _, service := range r.Setting("sandbox", "network", "allowMachLookup").Items() {
		if strings.Contains(strings.TrimSuffix(service.Str(), "*"), "*") {
			r.refuse(service, schema.LosesFile, `may have a "*" only at its end`)
		}
	}
}

// refuseInManaged checks the constraints that apply only to managed files.
func (r settingsReader) refuseInManaged() {
	if r.Scope != schema.Managed {
		return
	}
	for _, key := range []string{schema.ApprovedServersKey, schema.RejectedServersKey} {
		if lone := r.Setting(key); lone.Is(schema.String) {
			r.refuse(lone, schema.LosesFile, "must be a list in a managed file")
		}
	}
	for _, key := range []string{"bwrapPath", "socatPath"} {
		if path := r.Setting("sandbox", key); path != nil && !strings.HasPrefix(path.Text, "/") {
			r.refuse(path, schema.LosesSilently, "must be an absolute path, not "+path.Describe())
		}
	}
}

// refuseInOlderReleases checks the constraints that later releases dropped.
func (r settingsReader) refuseInOlderReleases() {
	const tipsKey = "spinnerTipsOverride"
	target := r.Target()
	if tips := r.Setting(tipsKey); tips != nil && tips.Get("tips") == nil && !r.fileSurvivesFault(tips) {
		r.refuse(tips, schema.LosesFile, `must have "tips" in Claude Code `+target.Version().String())
	}
	if window := r.Setting("autoCompactWindow"); window != nil && !target.Has(schema.AnyCompactWindow) {
		if tokens, _ := window.Number(); tokens > schema.OldMaxCompactWindow {
			r.refuse(window, schema.LosesSilently, "is too large for Claude Code "+target.Version().String())
		}
	}
}

func (r settingsReader) refuseCredentialNames() {
	for _, entry := range r.Setting("sandbox", "credentials", "envVars").Items() {
		r.refuseVariableName(entry.Get("name"))
	}
	pairs := schema.FindSetting("sandbox", "credentials", "awsPairs")
	taken := map[string]bool{}
	if !r.Target().Has(pairs.Since) {
		return
	}
	for _, pair := range r.Tree.Get("sandbox", "credentials", pairs.Name).Items() {
		for _, slot := range pairs.Item.Fields {
			name := pair.Get(slot.Name)
			r.refuseVariableName(name)
			if taken[name.Str()] && variable.IsName(name.Str()) {
				r.refuse(name, schema.LosesFile, "names a variable that awsPairs already uses")
			}
			taken[name.Str()] = true
		}
	}
}

func (r settingsReader) refuseVariableName(name *doc.Node) {
	if name.Is(schema.String) && !variable.IsName(name.Text) {
		r.refuse(name, schema.LosesFile, "must be the name of a variable, not "+name.Describe())
	}
}

func (r settingsReader) refuseServerFilter(entry *doc.Node, allows bool) {
	keys := schema.Names(schema.FindSetting(schema.AllowedServersKey).Item.Fields)
	ways := 0
	for member := range entry.Members() {
		if slices.Contains(keys, member.Key) {
			ways++
		} else if near.Miss(member.Key, keys) != "" {
			// The misspelling is already recorded as a problem.
			r.lose(entry, r.problem(Refused, member, r.lossInRelease(entry, schema.LosesKey),
				doc.Quote(member.Key)+" is misspelt"))
		}
	}
	name, command := entry.Get("serverName"), entry.Get("serverCommand")
	switch {
	case r.Settings.Ignores(entry) != nil:
	case ways != 1:
		r.refuse(entry, schema.LosesKey, `must have exactly one of "serverName", "serverCommand" and "serverUrl"`)
	case command != nil && len(command.Children) == 0:
		r.refuse(command, schema.LosesKey, "must not be empty")
	case allows && name != nil && (name.Text == "" || schema.MCPName(name.Text) != name.Text):
		r.refuse(name, schema.LosesKey, `may hold only letters, digits, "-" and "_"`)
	case name != nil && (name.Text == "" || strings.TrimSpace(name.Text) != name.Text):
		r.refuse(name, schema.LosesKey, "must not be empty, nor start or end with white space")
	}
}

func (r settingsReader) refuseKnownMarketplace(entry *doc.Node) {
	origin := entry.Get("source")
	kind, name := origin.Get("source").Str(), origin.Get("name")
	switch {
	case r.Settings.Ignores(entry) != nil:
	case kind == "settings" && name != nil && name.Text != entry.Key:
		r.refuse(name, schema.LosesKey, "must equal the marketplace's key, "+doc.Quote(entry.Key))
	default:
		r.refuseOrigin(origin, schema.LosesKey)
	}
}

func (r settingsReader) refuseOrigin(origin *doc.Node, loss schema.Loss) {
	if url := origin.Get("url"); origin.Get("source").Str() == "url" && url.Is(schema.String) &&
		!address.IsURL(url.Text) {
		r.refuse(url, loss, "must be a URL, not "+url.Describe())
	}
	for _, plugin := range origin.Get("plugins").Items() {
		checkRemoteSource(plugin.Get("source"), r.Target(),
			func(node *doc.Node, need string) { r.refuse(node, loss, "must "+need) })
	}
}
