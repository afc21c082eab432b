package assist

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// explorer builds files by completion alone, from blank, and meets each key of the tables once.
type explorer struct {
	*testing.T
	project *claude.Project
	file    *claude.File
	lint    func(text string) []*lint.Finding
	seen    map[string]bool
}

// draft is a text with the stops that are still to be filled in, in order.
type draft struct {
	text  string
	stops []int
}

// accept inserts a suggestion at one of the stops, as an editor does. Placeholders stay.
func (d draft) accept(stop int, suggestion Suggestion) draft {
	line := d.text[strings.LastIndexByte(d.text[:suggestion.Span.Start], '\n')+1 : suggestion.Span.Start]
	lead := ascii.Leading(line, " \t")
	next := draft{source.Apply(d.text[:suggestion.Span.Start], suggestion.Also), slices.Clone(d.stops[:stop])}
	for _, piece := range suggestion.Snippet {
		next.text += strings.ReplaceAll(piece.Text, "\n", "\n"+lead)
		if piece.Stop && piece.Text == "" {
			next.stops = append(next.stops, len(next.text))
		}
	}
	for _, later := range d.stops[stop+1:] {
		next.stops = append(next.stops, later-suggestion.Span.End+len(next.text))
	}
	next.text += d.text[suggestion.Span.End:]
	return next
}

func (e *explorer) queryAt(d draft, offset int) *Query {
	query := queryInText(e.project, e.file, d.text, offset)
	query.Rules = []*lint.Rule{lint.SuppressionUnused}
	return query
}

// explore takes each new key, form and value that is offered at any stop, and checks that it can be finished.
func (e *explorer) explore(d draft) {
	for stop, offset := range d.stops {
		query := e.queryAt(d, offset)
		suggestions, _ := query.Complete()
		for _, suggestion := range suggestions {
			if id := e.identify(query, suggestion); !e.seen[id] {
				e.seen[id] = true
				next := d.accept(stop, suggestion)
				finished := e.finish(next)
				e.check(suggestion, finished)
				if suggestion.Kind == Value && !strings.HasSuffix(suggestion.Label, "(…)") {
					continue
				}
				e.explore(next)
				// An object that came with its required keys may have others.
				for at := offset; at < len(finished); at++ {
					if strings.HasPrefix(finished[at:], "{\n") {
						e.explore(draft{finished, []int{at + 1}})
					}
				}
			}
		}
	}
}

// identify tells places apart by their tables. Events and free names lead to the same ones.
func (e *explorer) identify(query *Query, suggestion Suggestion) string {
	if query.text == "" {
		return suggestion.Label
	}
	parent := query.cursor.Node.Parent
	table := query.file.Contents(parent)
	if table.IsMap() && suggestion.Kind == Key {
		return fmt.Sprintf("%p", table)
	}
	if table.Fields != nil && table.Fields[0].Item == &schema.HookGroup && suggestion.Kind == Template {
		return "an event's hook"
	}
	return fmt.Sprintf("%p %p %s %s %s",
		table.Fields, table.Item, parent.Get(table.Tag).Str(), query.cursor.Node.Key, suggestion.Label)
}

// finish fills each stop with the first thing that is offered there. Brackets may stay empty.
func (e *explorer) finish(d draft) string {
	for steps := 0; len(d.stops) > 0; steps++ {
		suggestions, _ := e.queryAt(d, d.stops[0]).Complete()
		switch {
		case steps > 20:
			e.Fatalf("completion does not end:\n%s", d.text)
		case strings.ContainsAny(d.text[d.stops[0]-1:d.stops[0]], "[{"):
			d.stops = d.stops[1:]
		case len(suggestions) == 0 && isFreeText(d.text[:d.stops[0]]):
			d.stops = d.stops[1:]
		case len(suggestions) == 0:
			e.Errorf("a dead end: %s‸", strings.Join(strings.Fields(d.text[:d.stops[0]]), " "))
			d.stops = d.stops[1:]
		default:
			d = d.accept(0, suggestions[0])
		}
	}
	return d.text
}

// check holds the value to the analyzer. That the file lacks other keys is said at its start.
func (e *explorer) check(suggestion Suggestion, text string) {
	for _, finding := range e.lint(text) {
		if finding.Severity > lint.Info && finding.Span.Start > 0 && !dependsOnOtherKeys(finding, text) {
			e.Errorf("%s: %s | %s in %s",
				finding.Rule.Name, finding.Message, suggestion.Label, strings.Join(strings.Fields(text), " "))
		}
	}
}

// isFreeText is true after a folder, and for the value of a variable.
func isFreeText(before string) bool {
	return strings.HasSuffix(before, "/") || strings.HasSuffix(before, `_KEY": "`)
}

// dependsOnOtherKeys tells the findings about a key that needs or forbids another, and about the user's own choices.
func dependsOnOtherKeys(finding *lint.Finding, text string) bool {
	has := func(part string) bool { return strings.Contains(text, part) }
	switch finding.Rule.Name {
	case "command-with-arguments", "json-duplicate-key", "permission-shadowed", "skill-agent-without-fork",
		"settings-weakens-guard", "expectation-unmet", "suppression-unused", "hook-matcher-plugin-server",
		"hook-output-invalid":
		return true
	case "plugin-path-form":
		return strings.HasSuffix(finding.Span.In(text), `/"`) // a folder on the way
	}
	return has(`"options"`) || has(`"content"`) && has(`"source": "./`) || has("serverCommand") || has("serverUrl")
}

// seeds have the keys without which Claude would not look at the others.
var seeds = map[string][]string{
	manifest:    {`{"name": "tools", ‸}`},
	marketplace: {`{"name": "shop", "owner": {"name": "team"}, "plugins": [], ‸}`},
	agent:       {"---\nname: new\ndescription: Reviews a change.\n‸\n---\n"},
	codex:       {"[mcp_servers.a]\ncommand = \"a\"\n‸\n", "[mcp_servers.a]\nurl = \"https://a.test/mcp\"\n‸\n"},
}

func TestEveryKeyLeadsToAValidValue(t *testing.T) {
	for _, name := range []string{
		settings, "~/.claude/settings.json", "~/managed/managed-settings.json", "~/.claude.json", servers,
		"claude_desktop_config.json", ".gemini/settings.json", ".vscode/mcp.json", "opencode.json",
		"~/.copilot/mcp-config.json", ".cursor/mcp.json", codex, hooks, manifest, marketplace, "tools/.lsp.json",
		skill, agent, ".claude/commands/new.md", ".claude/output-styles/new.md", ".claude/rules/new.md", own,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, options := linttest.New(t, project+"-- tools/a.sh --\n-- tools/a.md --\n-- mcplint-baseline.json --\n{\"version\": 1, \"findings\": []}\n-- "+name+" --\n")
			overlay := source.NewOverlay(options.FS)
			options.FS = overlay
			session, path := lint.Open(t.Context(), options), c.Path(name)
			e := &explorer{T: t, project: session.Project(path), seen: map[string]bool{}}
			e.file = load(session, path)
			e.lint = func(text string) []*lint.Finding {
				overlay.Put(&source.File{Path: path, Text: text})
				session.Update(t.Context(), path)
				if err := session.Err(); err != nil {
					t.Errorf("%v in %q", err, text)
				}
				return session.Findings(path)
			}
			for _, seed := range seeds[name] {
				e.explore(draft{strings.Replace(seed, "‸", "", 1), []int{strings.Index(seed, "‸")}})
			}
			e.explore(draft{stops: []int{0}})
			if keys := len(e.file.Table().Fields); len(e.seen) < max(1, keys/2) {
				t.Errorf("only %d keys and forms were met, of a table with %d keys", len(e.seen), keys)
			}
			t.Log(len(e.seen), "keys and forms")
		})
	}
}
