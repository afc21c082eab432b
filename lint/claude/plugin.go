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
	// Problems have LosesFile where the file or its plugin fails, LosesListing in a marketplace's entry, and LosesKey
	// where only `claude plugin validate` objects.
	Problems []*Problem
	// LanguageServers are the entries of the servers that the file declares, valid or not.
	LanguageServers []*doc.Node
}

// KeyOf names the top-level key that a problem is about: the one that holds it, is missing or is misspelt.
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

// pluginReader gathers the problems of one manifest, entry or file.
type pluginReader struct {
	Plugin
	file *File
	// fatal is what a fatal problem costs: the file, or one entry of a marketplace.
	fatal schema.Loss
}

func readPlugin(f *File) {
	f.inspectPlugin(func(r *pluginReader) {
		r.pluginFields(&schema.Manifest)
		name := f.Tree.Get("name")
		hasMarks := strings.ContainsFunc(name.Str(), breaksPluginName) && f.Target().Has(schema.PluginNameMarksRefused)
		if hasMarks || strings.Contains(name.Str(), " ") {
			r.require(name, `have no white space, ":", "@" or slash`)
		}
	})
}

// inspectPlugin fills the Plugin view of a whole file, and drops the file for its fatal problems.
func (f *File) inspectPlugin(inspect func(*pluginReader)) {
	r := &pluginReader{Plugin: Plugin{Node: f.Tree}, file: f, fatal: schema.LosesFile}
	inspect(r)
	f.Plugin = &r.Plugin
	f.drop(r.Problems...)
}

func breaksPluginName(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) || strings.ContainsRune(`:@/\`, r)
}

// pluginFields checks the keys that a manifest and a marketplace entry share.
func (r *pluginReader) pluginFields(table *schema.Field) {
	r.validate(r.Node, table)
	if homepage := r.Node.Get("homepage"); homepage.Is(schema.String) && !address.IsURL(homepage.Text) {
		r.addUnmet(homepage, "be a URL", schema.LosesKey)
	}
	types := r.Node.Get("types")
	if types.Is(schema.String) && !strings.HasSuffix(types.Text, ".d.ts") && r.file.Target().Has(schema.PluginTypes) {
		r.require(types, `end in ".d.ts"`)
	}
	r.inlineCommands(r.Node.Get("commands"))
	for _, path := range PluginPaths(r.Node) {
		if need := path.Requirement(r.file.Target()); need != "" {
			r.require(path.Node, need)
		}
	}
	r.userConfig(r.Node.Get("userConfig"))
	for _, channel := range r.Node.Get("channels").Items() {
		r.userConfig(channel.Get("userConfig"))
	}
	r.monitors(r.Node.Get("monitors"))
	r.monitors(r.Node.Get("experimental", "monitors"))
	servers := r.Node.Get("lspServers")
	for _, inline := range append([]*doc.Node{servers}, servers.Items()...) {
		r.languageServers(inline)
	}
}

func (r *pluginReader) validate(node *doc.Node, table *schema.Field) {
	for _, problem := range r.file.Validate(node, table) {
		r.add(problem)
	}
}

// require records a fatal problem of a value, with the message "NAME must WORDS".
func (r *pluginReader) require(node *doc.Node, words string) {
	r.addUnmet(node, words, schema.LosesFile)
}

func (r *pluginReader) addUnmet(node *doc.Node, words string, lost schema.Loss) {
	name := node.Label()
	if node.Is(schema.String) {
		name += " " + doc.Quote(node.Text)
	}
	r.add(r.file.problem(Refused, node, lost, name+" must "+words))
}

// requireKey is require for a member's key.
func (r *pluginReader) requireKey(node *doc.Node, words string) {
	r.add(r.file.problem(RefusedKey, node, schema.LosesFile, "the key "+doc.Quote(node.Key)+" must "+words))
}

func (r *pluginReader) add(problem *Problem) {
	node, key := problem.Node, r.KeyOf(problem)
	if top := r.top(node); top.Key == "hooks" && top.Is(schema.Object) && top != node {
		return // inline hooks have their own reader
	}
	lenient := r.fatal == schema.LosesFile && r.file.Target().Has(schema.LenientPluginMetadata)
	refusedAsUnknown := problem.Code == TooNew &&
		(key == "userConfig" || key == "channels" || isLanguageServer(node.Parent) && !r.pluginSurvivesKey(problem))
	switch {
	case problem.Lost == schema.LosesFile, problem.Lost == schema.LosesKey && !lenient, refusedAsUnknown:
		problem.Lost = r.fatal
	case problem.Lost == schema.LosesEntry:
		problem.Lost = schema.LosesListing
	}
	r.Problems = append(r.Problems, problem)
}

// pluginSurvivesKey recognises the keys of an inline language server that older releases accept but ignore.
func (r *pluginReader) pluginSurvivesKey(problem *Problem) bool {
	node, field := problem.Node, problem.Field
	wasKnown := node.Key == "restartOnCrash" || node.Key == "shutdownTimeout"
	return wasKnown && r.KeyOf(problem) == "lspServers" && node.Is(field.Type) && Allows(field, node)
}

func (r *pluginReader) inlineCommands(commands *doc.Node) {
	if !commands.Is(schema.Object) {
		return
	}
	before := len(r.Problems)
	r.validate(commands, &schema.InlineCommands)
	for command := range commands.Members() {
		if len(r.Problems) == before && (command.Get("source") == nil) == (command.Get("content") == nil) {
			r.require(command, `have either "source" or "content"`)
		}
	}
}

func (r *pluginReader) userConfig(options *doc.Node) {
	for option := range options.Members() {
		if !variable.IsName(option.Key) {
			r.requireKey(option, `have only letters, digits and "_", and no digit first`)
		}
		choices, preset := option.Get("options"), option.Get("default")
		switch {
		case !choices.Is(schema.Array):
		case preset == nil && !option.Get("required").IsTrue():
			r.require(choices, `come with a "default" or with "required": true`)
		case preset.Is(schema.String) &&
			!slices.ContainsFunc(choices.Children, func(choice *doc.Node) bool { return doc.Equal(choice, preset) }):
			r.require(preset, `be one of the "options"`)
		}
	}
}

func (r *pluginReader) monitors(monitors *doc.Node) {
	named := map[string]bool{}
	for _, monitor := range monitors.Items() {
		if when := monitor.Get("when"); when.Is(schema.String) && !schema.IsMonitorTrigger(when.Text) {
			r.require(when, `be "always", or "on-skill-invoke:" and a skill's name`)
		}
		name := monitor.Get("name")
		if named[name.Str()] && name.Str() != "" {
			r.require(name, "differ from that of every other monitor")
		}
		named[name.Str()] = true
	}
}
