package jsonschema_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"mcplint/schema/jsonschema"
)

const (
	goodHooks = `{"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "true", "timeout": 5}]}]}`
	badHooks  = `{"PreToolUse": [{"hooks": [{"type": "http", "command": "true"}]}]}`
	owner     = `"name": "m", "owner": {"name": "o"}`
)

var documents = map[string]struct{ valid, invalid []string }{
	"settings": {
		valid: []string{
			`{}`, `{"_note": 1, "newerKey": true}`, `{"attribution": false, "disableAutoMode": null}`,
			`{"theme": "custom:mine"}`, `{"hooks": ` + goodHooks + `}`,
			`{"env": {"MCP_TIMEOUT": 60000, "MINE": true}}`,
			`{"modelSettings": {"a": {"autoCompactWindow": "auto"}, "b": {"autoCompactWindow": 200000}}}`,
			`{"extraKnownMarketplaces": {"a": {"source": {"source": "github", "repo": "a/b"}}}}`,
		},
		invalid: []string{
			`[]`, `{"cleanupPeriodDays": "30"}`, `{"cleanupPeriodDays": 0}`,
			`{"cleanupPeriodDays": 1.5}`, `{"model": null}`,
			`{"skillListingBudgetFraction": 0}`, `{"feedbackSurveyRate": 2}`,
			`{"permissions": {"defaultMode": "yolo"}}`,
			`{"permissions": {"deny": [1]}}`, `{"statusLine": {"command": "x"}}`, `{"hooks": ` + badHooks + `}`,
			`{"modelSettings": {"a": {"autoCompactWindow": "big"}}}`,
			`{"sandbox": {"network": {"tlsTerminate": {"caKeyPath": ""}}}}`,
			`{"extraKnownMarketplaces": {"a": {"source": {"source": "github"}}}}`,
		},
	},
	"mcp": {
		valid: []string{`{"mcpServers": {"a": {"command": "x"}, "b": {"type": "http", "url": "https://example.com"}}}`},
		invalid: []string{`{"servers": {}}`, `{"mcpServers": {"a": {"url": "https://example.com"}}}`,
			`{"mcpServers": {"a": {"type": "http"}}}`},
	},
	"desktop": {[]string{`{"mcpServers": {"a": {"command": "x"}}}`},
		[]string{`{"mcpServers": {"a": {"command": "x", "args": "y"}}}`}},
	"hooks": {[]string{`{"hooks": ` + goodHooks + `}`},
		[]string{`{"hooks": ` + badHooks + `}`, `{"hooks": {"Stop": [{"matcher": ["a"], "hooks": []}]}}`}},
	"plugin": {
		valid: []string{
			`{"name": "p", "hooks": "./h.json", "skills": ["./s"]}`, `{"name": "p", "hooks": ` + goodHooks + `}`,
		},
		invalid: []string{
			`{}`, `{"name": "p", "userConfig": {"k": {"type": "string", "title": "t", "description": "d", "x": 1}}}`,
		},
	},
	"marketplace": {
		valid: []string{`{` + owner + `, "plugins": [{"name": "a", "source": "./a"}, {"name": "b", "source": {"source": "npm", "package": "b"}}]}`},
		invalid: []string{
			`{` + owner + `}`, `{` + owner + `, "plugins": [{"name": "b", "source": {"source": "npm"}}]}`,
		},
	},
	"lsp": {[]string{`{"go": {"command": "gopls", "extensionToLanguage": {".go": "go"}}}`},
		[]string{`{"go": {"command": "gopls"}}`}},
	"skill": {[]string{`{"description": "d", "effort": 3, "license": 2}`},
		[]string{`{"context": "spawn"}`, `{"effort": "huge"}`}},
	"command":      {[]string{`{"allowed-tools": ["Read"]}`}, []string{`{"allowed-tools": 1}`}},
	"agent":        {[]string{`{"name": "a", "description": "d", "color": "magenta"}`}, []string{`{"name": "a"}`}},
	"output-style": {[]string{`{"keep-coding-instructions": true}`}, []string{`{"keep-coding-instructions": []}`}},
	"rule":         {[]string{`{"paths": "src/**"}`}, []string{`{"paths": {}}`}},
}

func TestSchemasJudgeDocuments(t *testing.T) {
	for _, kind := range jsonschema.Kinds() {
		t.Run(kind, func(t *testing.T) {
			compiled, cases := compile(t, kind), documents[kind]
			if len(cases.valid) == 0 || len(cases.invalid) == 0 {
				t.Fatal("the kind needs valid and invalid documents")
			}
			for _, text := range cases.valid {
				if err := compiled.Validate(parse(t, strings.NewReader(text))); err != nil {
					t.Errorf("%s is refused: %v", text, err)
				}
			}
			for _, text := range cases.invalid {
				if compiled.Validate(parse(t, strings.NewReader(text))) == nil {
					t.Errorf("%s is accepted", text)
				}
			}
		})
	}
}

func TestUnknownKindListsTheKinds(t *testing.T) {
	if err := jsonschema.Write(io.Discard, "setting"); err == nil || !strings.Contains(err.Error(), "settings, mcp") {
		t.Errorf("got %v", err)
	}
}

// compile also checks the schema against its draft.
func compile(t *testing.T, kind string) *validator.Schema {
	t.Helper()
	var out bytes.Buffer
	if err := jsonschema.Write(&out, kind); err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("schema.json", parse(t, &out)); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func parse(t *testing.T, text io.Reader) any {
	t.Helper()
	value, err := validator.UnmarshalJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}
