package explain

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// SettingReport tells which value a key has in a session, and what became of each file's value.
type SettingReport struct {
	Key string `json:"key"`
	// Known is false for a key that the tables lack; Nearest may then name the one that was meant.
	Known   bool   `json:"known"`
	Nearest string `json:"nearest,omitempty"`
	Doc     string `json:"doc,omitempty"`
	// Value is the merged value, or null if no file that counts sets the key.
	Value   json.RawMessage `json:"value"`
	Sources []SettingSource `json:"sources"`
	// Unreadable lists the files that cannot be searched for the key.
	Unreadable []string `json:"unreadable,omitempty"`
	// UserFiles says whether the user's and managed files were read.
	UserFiles bool `json:"userFiles"`
}

// SettingSource is a value, or an item of a list, in one file.
type SettingSource struct {
	// Key is the report's key, or one below it.
	Key string `json:"key"`
	// State is "wins", "joined", "overridden" or "ignored".
	State string          `json:"state"`
	Why   string          `json:"why,omitempty"`
	Value json.RawMessage `json:"value"`
	Scope string          `json:"scope"`
	Path  string          `json:"path"`
	Line  int             `json:"line"`
}

// Setting explains a dotted key, or the name of one of Claude Code's variables. Paths are relative to dir.
func Setting(project *claude.Project, key, dir string) *SettingReport {
	keys := splitSettingKey(key)
	setting, field := project.Setting(keys...), schema.FindSetting(keys...)
	report := &SettingReport{Key: strings.Join(keys, "."), Known: field != nil, Sources: []SettingSource{}, UserFiles: project.User != nil}
	if report.Value = json.RawMessage(mergedJSON(setting)); field == nil {
		report.Nearest = nearestSetting(keys)
	} else if variable := schema.FindEnvVar(keys[len(keys)-1]); variable != nil {
		report.Doc = variable.Doc
	} else {
		report.Doc = field.Doc
	}
	report.addSources(setting, dir)
	for _, file := range project.AllSettingsFiles() {
		if file.Tree == nil && !file.Loads() {
			report.Unreadable = append(report.Unreadable, source.Rel(dir, file.Path))
		}
	}
	return report
}

// splitSettingKey keeps the dots within a name of the user's own, such as a plugin's.
func splitSettingKey(key string) []string {
	if schema.FindEnvVar(key) != nil {
		return []string{"env", key}
	}
	keys := strings.Split(key, ".")
	for i := 1; i < len(keys); i++ {
		if field := schema.FindSetting(keys[:i]...); field != nil && field.IsMap() && field.Item.Fields == nil {
			return append(keys[:i], strings.Join(keys[i:], "."))
		}
	}
	return keys
}

func nearestSetting(keys []string) string {
	var paths []string
	var collect func(field *schema.Field, prefix string)
	collect = func(field *schema.Field, prefix string) {
		for i := range field.Fields {
			paths = append(paths, prefix+field.Fields[i].Name)
			collect(&field.Fields[i], prefix+field.Fields[i].Name+".")
		}
	}
	collect(&schema.Settings, "")
	key := strings.Join(keys, ".")
	if at := slices.IndexFunc(paths, func(path string) bool { return strings.HasSuffix(path, "."+key) }); at >= 0 {
		return paths[at]
	}
	return cmp.Or(strings.Join(schema.FormerSetting(key), "."), near.Nearest(key, paths))
}

func (r *SettingReport) addSources(setting claude.Setting, dir string) {
	key, state := strings.Join(setting.Keys, "."), "wins"
	if len(setting.Applied) > 1 {
		state = "joined"
	}
	for i, value := range slices.Concat(setting.Applied, setting.Beaten, setting.Ignored) {
		if i == len(setting.Applied) {
			state = "overridden"
		}
		nodes := value.Node.Items()
		if len(value.Node.Children) == 0 {
			nodes = []*doc.Node{value.Node}
		}
		for _, node := range nodes {
			entry := SettingSource{
				Key: key, State: state, Value: json.RawMessage(maskedJSON(node)), Scope: value.File.Scope.String(),
				Path: source.Rel(dir, value.File.Path), Line: value.File.Source.Position(node.Span.Start, source.Characters).Line,
			}
			if entry.Why = cmp.Or(value.Why, value.File.Settings.Ignores(node)); entry.Why != "" {
				entry.State = "ignored"
			}
			r.Sources = append(r.Sources, entry)
		}
	}
	for _, member := range setting.Members() {
		if !schema.IsCommentKey(member.Keys[len(member.Keys)-1]) {
			r.addSources(member, dir)
		}
	}
}

// mergedJSON writes the value that a session gets.
func mergedJSON(setting claude.Setting) string {
	var parts []string
	switch node := setting.Node(); {
	case node == nil:
		return "null"
	case node.Is(schema.Array):
		seen := map[string]bool{}
		for _, item := range setting.Items() {
			if text := maskedJSON(item.Node); !seen[text] {
				parts, seen[text] = append(parts, text), true
			}
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Is(schema.Object):
		for _, member := range setting.Members() {
			if key := member.Keys[len(member.Keys)-1]; member.Node() != nil && !schema.IsCommentKey(key) {
				parts = append(parts, doc.String(key)+": "+mergedJSON(member))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return maskedJSON(node)
	}
}

// maskedJSON writes a value on one line, without its secrets.
func maskedJSON(node *doc.Node) string {
	var parts []string
	switch node.Type {
	case schema.String:
		name := node.Key
		if node.Parent.Is(schema.Array) && node.Index() > 0 {
			name = node.Parent.Children[node.Index()-1].Str() // the flag before an argument
		}
		return doc.String(secret.MaskValue(name, node.Text))
	case schema.Array:
		for _, item := range node.Children {
			parts = append(parts, maskedJSON(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case schema.Object:
		for member := range node.Members() {
			parts = append(parts, doc.String(member.Key)+": "+maskedJSON(member))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return node.Text
	}
}

// WriteText prints the report for a reader.
func (r *SettingReport) WriteText(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, r.headline())
	if r.Doc != "" {
		fmt.Fprintln(table, r.Doc)
	}
	key := ""
	for _, entry := range r.Sources {
		if entry.Key != key {
			fmt.Fprintln(table)
			if key = entry.Key; key != r.Key {
				fmt.Fprintln(table, strings.Trim(doc.Quote(key), `"`))
			}
		}
		fmt.Fprintf(table, "  %s\t%s\t%s:%d\t%s", entry.State, entry.Scope, entry.Path, entry.Line, entry.Value)
		if entry.Why != "" {
			fmt.Fprintf(table, "  (%s)", strings.Trim(doc.Quote(entry.Why), `"`))
		}
		fmt.Fprintln(table)
	}
	for _, path := range r.Unreadable {
		fmt.Fprintf(table, "\n%s cannot be read as JSON, so nothing in it counts.\n", path)
	}
	if !r.UserFiles {
		fmt.Fprintln(table, "\nThe user's and managed files were left out; --user reads them.")
	}
	return table.Flush()
}

func (r *SettingReport) headline() string {
	const longestShown = 100
	switch value := string(r.Value); {
	case value != "null" && len(value) <= longestShown:
		return r.Key + " = " + value
	case value != "null":
		return r.Key + " is made of the values below"
	case r.Nearest != "":
		return fmt.Sprintf("%s is not a setting of Claude Code %s; the nearest is %s", r.Key, schema.Latest, r.Nearest)
	case !r.Known:
		return fmt.Sprintf("%s is not a setting of Claude Code %s", r.Key, schema.Latest)
	}
	return r.Key + " is not set, so Claude Code uses its default"
}
