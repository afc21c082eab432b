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
	for _, list := range []string{"allowedMcpServers", "deniedMcpServers"} {
		for _, entry := range f.Setting(list).Items() {
			f.refuseServerFilter(entry, list == "allowedMcpServers")
		}
	}
	for _, key := range []string{"extraKnownMarketplaces", "additionalMarketplaces"} {
		for entry := range f.Setting(key).Members() {
			f.refuseKnownMarketplace(entry)
		}
	}
	for _, entry := range f.Setting("sandbox", "credentials", "envVars").Items() {
		if name := entry.Get("name"); name.Is(schema.String) && !variable.IsName(name.Text) {
			f.refuse(name, schema.LosesFile, "must be the name of a variable, not "+name.Describe())
		}
	}
	for _, service := range f.Setting("sandbox", "network", "allowMachLookup").Items() {
		if strings.Contains(strings.TrimSuffix(service.Str(), "*"), "*") {
			f.refuse(service, schema.LosesFile, `may have a "*" only at its end`)
		}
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
	keys, ways := schema.Names(schema.FindSetting("allowedMcpServers").Item.Fields), 0
	for member := range entry.Members() {
		if slices.Contains(keys, member.Key) {
			ways++
		} else if near.Miss(member.Key, keys) != "" {
			f.loseSetting(entry, schema.LosesKey) // the misspelling is the one cause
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
	}
}

func (f *File) refuseKnownMarketplace(entry *doc.Node) {
	origin := entry.Get("source")
	kind, name, address := origin.Get("source").Str(), origin.Get("name"), origin.Get("url")
	switch {
	case f.Settings.Ignores(entry) != "":
	case kind == "settings" && name != nil && name.Text != entry.Key:
		f.refuse(name, schema.LosesKey, "must equal the marketplace's key, "+doc.Quote(entry.Key))
	case kind == "url" && address != nil && !hasScheme(address.Text):
		f.refuse(address, schema.LosesKey, "must be a URL, not "+address.Describe())
	}
}

func hasScheme(address string) bool {
	scheme, _, found := strings.Cut(address, ":")
	return found && scheme != "" && !strings.ContainsAny(scheme, "@/ ")
}
