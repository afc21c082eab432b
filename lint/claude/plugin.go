package claude

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// Plugin is the view of a manifest or of a file of language servers.
type Plugin struct {
	Defects []Defect
	// LanguageServers are the entries of the servers that the file declares, sound or not.
	LanguageServers []*doc.Node
}

// Defect is a Fault in a manifest, a catalogue or a file of language servers. Its Loss is LosesFile where the
// file or its plugin fails, LosesEntry for a catalogue's entry, and LosesKey where only the validator objects.
type Defect struct {
	Fault
	// Key is the key of the manifest, the entry or the catalogue under which it lies.
	Key string
	// Need is set for a demand that the tables cannot express. It completes "must".
	Need string
	// InKey means that the member's key falls short of Need, not its value.
	InKey bool
}

// inspection gathers the defects of one manifest, entry or file.
type inspection struct {
	Plugin
	file *File
	root *doc.Node
	// fatal is the loss of the whole that is inspected.
	fatal schema.Loss
}

func (f *File) readPlugin() {
	in := inspection{file: f, root: f.Tree, fatal: schema.LosesFile}
	in.pluginFields(&schema.Manifest)
	if name := f.Tree.Get("name"); strings.Contains(name.Str(), " ") ||
		strings.ContainsFunc(name.Str(), breaksPluginName) && f.Target().Has(schema.PluginNameMarksRefused) {
		in.need(name, `have no white space, ":", "@" or slash`)
	}
	f.Plugin = &in.Plugin
	f.dropFor(in.Defects)
}

func breaksPluginName(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) || strings.ContainsRune(`:@/\`, r)
}

func (f *File) dropFor(defects []Defect) {
	for _, defect := range defects {
		if defect.Loss >= schema.LosesFile {
			f.drop(defect.Node.Head(), defect.cause())
		}
	}
}

func firstLosing(defects []Defect, loss schema.Loss) *Defect {
	if at := slices.IndexFunc(defects, func(defect Defect) bool { return defect.Loss >= loss }); at >= 0 {
		return &defects[at]
	}
	return nil
}

func (d *Defect) cause() string {
	if d.Key == "" {
		return "it is not an object"
	}
	return "its " + doc.Quote(d.Key) + " is missing or invalid"
}

// pluginFields inspects the keys that a manifest and a catalogue's entry share.
func (in *inspection) pluginFields(table *schema.Field) {
	in.validate(in.root, table)
	if homepage := in.root.Get("homepage"); homepage.Is(schema.String) && !isURL(homepage.Text) {
		in.add(Defect{Fault: Fault{Kind: BadValue, Node: homepage, Loss: schema.LosesKey}, Need: "be a URL"})
	}
	types := in.root.Get("types")
	if types.Is(schema.String) && !strings.HasSuffix(types.Text, ".d.ts") && in.file.Target().Has(schema.PluginTypes) {
		in.need(types, `end in ".d.ts"`)
	}
	in.inlineCommands(in.root.Get("commands"))
	for _, path := range PluginPaths(in.root) {
		if need := path.Need(in.file.Target()); need != "" {
			in.need(path.Node, need)
		}
	}
	in.userConfig(in.root.Get("userConfig"))
	for _, channel := range in.root.Get("channels").Items() {
		in.userConfig(channel.Get("userConfig"))
	}
	in.monitors(in.root.Get("monitors"))
	in.monitors(in.root.Get("experimental", "monitors"))
	servers := in.root.Get("lspServers")
	for _, inline := range append([]*doc.Node{servers}, servers.Items()...) {
		in.languageServers(inline)
	}
}

func isURL(text string) bool {
	parsed, err := url.Parse(strings.TrimSpace(text))
	// JavaScript also accepts what is merely badly escaped.
	return err == nil && parsed.Scheme != "" || err != nil && strings.Contains(text, "://")
}

func (in *inspection) validate(node *doc.Node, table *schema.Field) {
	for _, fault := range in.file.Validate(node, table) {
		in.add(Defect{Fault: fault})
	}
}

// need records a fatal defect of a value.
func (in *inspection) need(node *doc.Node, need string) {
	in.add(Defect{Fault: Fault{Kind: BadValue, Node: node, Loss: schema.LosesFile}, Need: need})
}

// needKey records a fatal defect of a member's key.
func (in *inspection) needKey(node *doc.Node, need string) {
	in.add(Defect{Fault: Fault{Kind: BadValue, Node: node, Loss: schema.LosesFile}, Need: need, InKey: true})
}

func (in *inspection) add(defect Defect) {
	top := defect.Node
	for top != in.root && top.Parent != in.root {
		top = top.Parent
	}
	defect.Key = top.Key
	if top == in.root && defect.Kind == MissingKey {
		defect.Key = defect.Field.Name
	}
	if defect.Key == "hooks" && top.Is(schema.Object) && top != defect.Node {
		return // inline hooks have their own reader
	}
	if defect.Kind == MisspeltKey && top == defect.Node {
		defect.Key = defect.Field.Name
	}
	lenient := in.fatal == schema.LosesFile && in.file.Target().Has(schema.LenientPluginMetadata)
	refusedAsUnknown := defect.Kind == TooNew &&
		(defect.Key == "userConfig" || defect.Key == "channels" || isLanguageServer(defect.Node.Parent) && !in.sparesPlugin(defect))
	if defect.Loss == schema.LosesFile || defect.Loss == schema.LosesKey && !lenient || refusedAsUnknown {
		defect.Loss = in.fatal
	}
	in.Defects = append(in.Defects, defect)
}

// sparesPlugin tells the keys of an inline language server that older releases knew and could not act on yet.
func (in *inspection) sparesPlugin(defect Defect) bool {
	return defect.Key == "lspServers" && (defect.Node.Key == "restartOnCrash" || defect.Node.Key == "shutdownTimeout") &&
		defect.Node.Is(defect.Field.Type) && Allows(defect.Field, defect.Node)
}

func (in *inspection) inlineCommands(commands *doc.Node) {
	if !commands.Is(schema.Object) {
		return
	}
	before := len(in.Defects)
	in.validate(commands, &schema.InlineCommands)
	for command := range commands.Members() {
		if len(in.Defects) == before && (command.Get("source") == nil) == (command.Get("content") == nil) {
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
