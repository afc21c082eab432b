package claude

import (
	"slices"
	"strings"
	"unicode"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/address"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// Plugin is the view of a manifest or of a file of language servers.
type Plugin struct {
	// Node is the manifest, the entry or the map of servers.
	Node *doc.Node
	// Problems lose the file where it or its plugin fails, the listing for a catalogue's entry, and the key where only
	// the validator objects.
	Problems []*Problem
	// LanguageServers are the entries of the servers that the file declares, sound or not.
	LanguageServers []*doc.Node
}

// KeyOf names the key of the manifest or the entry under which a problem lies, or that it lacks or misspells.
func (p *Plugin) KeyOf(problem *Problem) string {
	top := p.top(problem.Node)
	if problem.Code == MissingKey && top == p.Node || problem.Code == MisspeltKey && top == problem.Node {
		return problem.Field.Name
	}
	return top.Key
}

func (p *Plugin) top(node *doc.Node) *doc.Node {
	for node != p.Node && node.Parent != p.Node {
		node = node.Parent
	}
	return node
}

// inspection gathers the problems of one manifest, entry or file.
type inspection struct {
	Plugin
	file *File
	// fatal is the loss of the whole that is inspected.
	fatal schema.Loss
}

func readPlugin(f *File) {
	in := inspection{Plugin: Plugin{Node: f.Tree}, file: f, fatal: schema.LosesFile}
	in.pluginFields(&schema.Manifest)
	if name := f.Tree.Get("name"); strings.Contains(name.Str(), " ") ||
		strings.ContainsFunc(name.Str(), breaksPluginName) && f.Target().Has(schema.PluginNameMarksRefused) {
		in.need(name, `have no white space, ":", "@" or slash`)
	}
	f.Plugin = &in.Plugin
	f.drop(in.Problems...)
}

func breaksPluginName(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) || strings.ContainsRune(`:@/\`, r)
}

// pluginFields inspects the keys that a manifest and a catalogue's entry share.
func (in *inspection) pluginFields(table *schema.Field) {
	in.validate(in.Node, table)
	if homepage := in.Node.Get("homepage"); homepage.Is(schema.String) && !address.IsURL(homepage.Text) {
		in.demand(homepage, "be a URL", schema.LosesKey)
	}
	types := in.Node.Get("types")
	if types.Is(schema.String) && !strings.HasSuffix(types.Text, ".d.ts") && in.file.Target().Has(schema.PluginTypes) {
		in.need(types, `end in ".d.ts"`)
	}
	in.inlineCommands(in.Node.Get("commands"))
	for _, path := range PluginPaths(in.Node) {
		if need := path.Need(in.file.Target()); need != "" {
			in.need(path.Node, need)
		}
	}
	in.userConfig(in.Node.Get("userConfig"))
	for _, channel := range in.Node.Get("channels").Items() {
		in.userConfig(channel.Get("userConfig"))
	}
	in.monitors(in.Node.Get("monitors"))
	in.monitors(in.Node.Get("experimental", "monitors"))
	servers := in.Node.Get("lspServers")
	for _, inline := range append([]*doc.Node{servers}, servers.Items()...) {
		in.languageServers(inline)
	}
}

func (in *inspection) validate(node *doc.Node, table *schema.Field) {
	for _, problem := range in.file.Validate(node, table) {
		in.add(problem)
	}
}

// need records a fatal problem of a value. The words complete "must".
func (in *inspection) need(node *doc.Node, words string) { in.demand(node, words, schema.LosesFile) }

func (in *inspection) demand(node *doc.Node, words string, lost schema.Loss) {
	name := node.Label()
	if node.Is(schema.String) {
		name += " " + doc.Quote(node.Text)
	}
	in.add(in.file.problem(Refused, node, lost, name+" must "+words))
}

// needKey is need for a member's key.
func (in *inspection) needKey(node *doc.Node, words string) {
	in.add(in.file.problem(RefusedKey, node, schema.LosesFile, "the key "+doc.Quote(node.Key)+" must "+words))
}

func (in *inspection) add(problem *Problem) {
	node, key := problem.Node, in.KeyOf(problem)
	if top := in.top(node); top.Key == "hooks" && top.Is(schema.Object) && top != node {
		return // inline hooks have their own reader
	}
	lenient := in.fatal == schema.LosesFile && in.file.Target().Has(schema.LenientPluginMetadata)
	refusedAsUnknown := problem.Code == TooNew &&
		(key == "userConfig" || key == "channels" || isLanguageServer(node.Parent) && !in.sparesPlugin(problem))
	switch {
	case problem.Lost == schema.LosesFile, problem.Lost == schema.LosesKey && !lenient, refusedAsUnknown:
		problem.Lost = in.fatal
	case problem.Lost == schema.LosesEntry:
		problem.Lost = schema.LosesListing
	}
	in.Problems = append(in.Problems, problem)
}

// sparesPlugin tells the keys of an inline language server that older releases knew and could not act on yet.
func (in *inspection) sparesPlugin(problem *Problem) bool {
	node, field := problem.Node, problem.Field
	return in.KeyOf(problem) == "lspServers" && (node.Key == "restartOnCrash" || node.Key == "shutdownTimeout") &&
		node.Is(field.Type) && Allows(field, node)
}

func (in *inspection) inlineCommands(commands *doc.Node) {
	if !commands.Is(schema.Object) {
		return
	}
	before := len(in.Problems)
	in.validate(commands, &schema.InlineCommands)
	for command := range commands.Members() {
		if len(in.Problems) == before && (command.Get("source") == nil) == (command.Get("content") == nil) {
			in.need(command, `have either "source" or "content"`)
		}
	}
}

func (in *inspection) userConfig(options *doc.Node) {
	for option := range options.Members() {
		if !variable.IsName(option.Key) {
			in.needKey(option, `have only letters, digits and "_", and no digit first`)
		}
		choices, preset := option.Get("options"), option.Get("default")
		switch {
		case !choices.Is(schema.Array):
		case preset == nil && !option.Get("required").IsTrue():
			in.need(choices, `come with a "default" or with "required": true`)
		case preset.Is(schema.String) &&
			!slices.ContainsFunc(choices.Children, func(choice *doc.Node) bool { return doc.Equal(choice, preset) }):
			in.need(preset, `be one of the "options"`)
		}
	}
}

func (in *inspection) monitors(monitors *doc.Node) {
	named := map[string]bool{}
	for _, monitor := range monitors.Items() {
		if when := monitor.Get("when"); when.Is(schema.String) && !schema.IsMonitorTrigger(when.Text) {
			in.need(when, `be "always", or "on-skill-invoke:" and a skill's name`)
		}
		name := monitor.Get("name")
		if named[name.Str()] && name.Str() != "" {
			in.need(name, "differ from that of every other monitor")
		}
		named[name.Str()] = true
	}
}
