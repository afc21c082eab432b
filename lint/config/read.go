package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ignore"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// formatVersion is the newest format that this release reads. A file that names none is version 1.
const formatVersion = 1

// Fault is a mistake in a .mcplint.yaml.
type Fault struct {
	Source  *source.File
	Span    source.Span
	Message string
}

func (e *Fault) Error() string {
	at := e.Source.Position(e.Span.Start, source.Characters)
	return fmt.Sprintf("%s:%d:%d: %s", e.Source.Path, at.Line, at.Column, e.Message)
}

// Read parses the file at path, whose patterns start in dir. checkRule validates a rule's name. On a *Fault it also
// returns an empty Config.
func Read(fsys source.FS, path, dir string, checkRule func(name string) error) (*Config, error) {
	file, err := fsys.Read(path, source.MaxSize)
	if err != nil {
		return &Config{}, &Fault{Source: &source.File{Path: path}, Message: err.Error()}
	}
	tree, fault := doc.ParseYAML(file.Text)
	if fault != nil {
		return &Config{}, &Fault{file, fault.Span, secret.Mask(fault.Message) + invisibleCause(file, fault.Span)}
	}
	r := &reader{checkRule: checkRule, config: &Config{Source: file, Tree: tree, Dir: dir}}
	r.read(tree)
	if r.err != nil {
		return &Config{}, r.err
	}
	return r.config, nil
}

// invisibleCause returns a hint for YAML errors caused by a tab or a no-break space, or "".
func invisibleCause(file *source.File, at source.Span) string {
	switch text := file.Text; {
	case strings.HasPrefix(strings.TrimLeft(file.LineAt(at.Start).In(text), " "), "\t"):
		return "; YAML is indented with spaces, never with tabs"
	case strings.Contains(text, "\u00a0"):
		return "; the file has a no-break space, which YAML does not take for a space"
	}
	return ""
}

// reader keeps the first fault, so that its methods need no error results.
type reader struct {
	config    *Config
	checkRule func(string) error
	err       *Fault
}

func (r *reader) fail(at source.Span, format string, args ...any) {
	if r.err == nil {
		r.err = &Fault{r.config.Source, at, secret.Mask(fmt.Sprintf(format, args...))}
	}
}

func (r *reader) check(at source.Span, err error) {
	if err != nil {
		r.fail(at, "%v", err)
	}
}

func (r *reader) read(root *doc.Node) {
	c := r.config
	if version := root.Get("version"); version != nil && version.Text != fmt.Sprint(formatVersion) {
		r.fail(version.Span, "this mcplint reads version %d of the format; a newer file needs a newer mcplint",
			formatVersion)
	}
	r.object(root, Table.Fields)
	r.target(root)
	if node := root.Get("exclude"); node != nil {
		c.exclude = r.patterns(node)
	}
	r.expectations(root.Get("expect"))
	if node := root.Get("baseline"); r.is(node, schema.String) {
		if c.Baseline = filepath.FromSlash(toSlashes(node.Text)); !filepath.IsAbs(c.Baseline) {
			c.Baseline = filepath.Join(filepath.Dir(c.Source.Path), c.Baseline)
		}
	}
	c.levels = []level{{rules: r.rules(root.Get("rules"))}}
	for _, override := range r.list(root.Get("overrides")) {
		r.object(override, overrideTable.Fields)
		c.levels = append(c.levels,
			level{r.patterns(r.required(override, "paths")), r.rules(r.required(override, "rules"))})
	}
	c.ignored, c.ignoredRules = map[ignoreKey]int{}, map[ruleInFile]bool{}
	for _, entry := range r.list(root.Get("ignore")) {
		r.ignore(r.object(entry, ignoreTable.Fields))
	}
}

// target reads the keys that say which programs, releases and system to check for.
func (r *reader) target(root *doc.Node) {
	c := r.config
	var err error
	if node := root.Get("claude-version"); node != nil {
		c.Target.Pinned, err = schema.ParseVersion(node.Text)
		r.check(node.Span, err)
	}
	if node := root.Get("os"); node != nil {
		c.Target.OS, err = schema.ParseOS(node.Text)
		r.check(node.Span, err)
	}
	for _, item := range r.list(root.Get("clients")) {
		client, err := schema.FindClient(item.Text)
		r.check(item.Span, err)
		c.Clients = append(c.Clients, client)
	}
	known := r.object(root.Get("known"), knownKeys)
	c.Target.Tools = r.strings(known.Get("tools"))
	c.Target.Keys = r.strings(known.Get("keys"))
	c.Target.Servers = r.strings(known.Get("servers"))
}

func (r *reader) ignore(entry *doc.Node) {
	rule, path := r.required(entry, "rule"), r.required(entry, "path")
	if rule == nil || path == nil {
		return
	}
	r.check(rule.Span, r.checkRule(rule.Text))
	key := ignoreKey{ruleInFile: ruleInFile{rule.Text, filepath.Join(r.config.Dir, toSlashes(path.Text))}}
	if pointer := entry.Get("pointer"); pointer != nil {
		key.Pointer = pointer.Text
		if key.Pointer != "" && key.Pointer[0] != '/' {
			r.fail(pointer.Span, `a JSON pointer starts with "/", as in /permissions/allow`)
		}
	}
	if value := entry.Get("value"); value != nil {
		if key.Value = value.Text; key.Value == "" {
			r.fail(value.Whole(), "a value is the faulty text, in quotes if it starts with a bracket")
		}
	}
	r.config.ignored[key], r.config.ignoredRules[key.ruleInFile] = len(r.config.Ignores), true
	r.config.Ignores = append(r.config.Ignores, Ignore{key, rule.Whole()})
}

func (r *reader) rules(node *doc.Node) map[string]Severity {
	rules := map[string]Severity{}
	for member := range r.object(node, nil).Members() {
		r.check(member.KeySpan, r.checkRule(member.Key))
		rules[member.Key] = ParseSeverity(member.Text)
		if rules[member.Key] == 0 {
			r.fail(member.Whole(), "a severity is error, warning, info or off")
		}
	}
	return rules
}

// is reports whether the node has that type. Any other type is a fault, except a missing or empty value.
func (r *reader) is(node *doc.Node, want schema.Type) bool {
	if node != nil && !node.Is(want|schema.Null) {
		r.fail(node.Span, "expected %s, not %s", want, node.Type)
	}
	return node.Is(want)
}

// object checks that the node is a map with no duplicates and, if fields are given, no other keys.
func (r *reader) object(node *doc.Node, fields []schema.Field) *doc.Node {
	if !r.is(node, schema.Object) {
		return nil
	}
	keys := schema.Names(fields)
	for _, member := range node.Children {
		if member.Shadowed {
			r.fail(member.KeySpan, "%s is set twice", doc.Quote(member.Key))
		}
		if fields == nil || slices.Contains(keys, member.Key) {
			continue
		}
		if meant := near.Nearest(member.Key, keys); meant != "" {
			r.fail(member.KeySpan, "unknown key %s; the nearest is %q", doc.Quote(member.Key), meant)
		}
		r.fail(member.KeySpan, "unknown key %s; the keys here are %s", doc.Quote(member.Key), strings.Join(keys, ", "))
	}
	return node
}

func (r *reader) required(object *doc.Node, key string) *doc.Node {
	if object != nil && object.Get(key) == nil {
		r.fail(object.Span, "this entry has no %q", key)
	}
	return object.Get(key)
}

func (r *reader) list(node *doc.Node) []*doc.Node {
	r.is(node, schema.Array)
	return node.Items()
}

func (r *reader) strings(node *doc.Node) (texts []string) {
	r.is(node, schema.Array|schema.String)
	for _, item := range node.Items() {
		r.is(item, schema.String)
	}
	for _, item := range node.Strings() {
		texts = append(texts, item.Text)
	}
	return texts
}

func (r *reader) patterns(node *doc.Node) *ignore.List {
	patterns := r.strings(node)
	for i, pattern := range patterns {
		patterns[i] = toSlashes(pattern)
		if strings.HasPrefix(patterns[i], "./") {
			patterns[i] = patterns[i][1:]
		}
	}
	return ignore.New(patterns, false)
}

// toSlashes reads a path typed on Windows.
func toSlashes(path string) string { return strings.ReplaceAll(path, `\`, "/") }
