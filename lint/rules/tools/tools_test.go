package tools_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

func lintTools(t *testing.T, flags string, tools ...string) []*lint.Finding {
	t.Helper()
	return linttest.Lint(t, "flags: "+flags+"\n-- s.mcp-tools.json --\n{\"tools\": ["+
		strings.Join(tools, ",\n")+"]}\n").Findings
}

func summary(findings []*lint.Finding) string {
	var parts []string
	for _, finding := range findings {
		parts = append(parts, finding.Severity.String()+" "+finding.Rule.Name)
	}
	return strings.Join(parts, ", ")
}

func named(name string) string { return `{"name": "` + name + `", "inputSchema": {"type": "object"}}` }

func withSchema(input string) string { return `{"name": "t", "inputSchema": ` + input + `}` }

// The verdicts are those of Claude Code 2.1.358.
func TestSchemas(t *testing.T) {
	const draft7 = `"$schema": "http://json-schema.org/draft-07/schema#", `
	for want, schemas := range map[string][]string{
		"": {
			`"description": null`,
			`"required": ["absent"], "not": {"required": ["a"]}`,
			`"properties": {"a.b-c_1": true, "` + strings.Repeat("a", 64) + `": {"properties": {"a b": {}}}}`,
			`"properties": {"a": {"pattern": "([", "format": "odd", "$ref": "#/absent", "enum": [], "nullable": true, "x-y": {"type": "str"}}}`,
			`"properties": {"a": {"anyOf": [{"type": "string"}, {"type": "null"}], "description": "` +
				strings.Repeat("x", 9000) + `"}}`,
			draft7 + `"properties": {"a": {"type": "str", "items": [{}]}, "b": "string"}`,
		},
		"error tool-schema-invalid": {
			`"properties": {"a": {"type": "string", "required": true}}`,
			`"properties": {"a": {"description": null}}`,
			`"properties": {"a": {"type": "str"}, "b": {"type": "int"}}`,
			`"properties": {"$filter": {}}`, `"properties": {"": {}}`,
			`"properties": {"` + strings.Repeat("a", 65) + `": {}}`,
			`"properties": []`, `"required": ["a", "a"]`, `"$defs": {"a": {"type": "str"}}`,
			`"$schema": "https://json-schema.org/draft/2020-12/schema#", "properties": {"a": {"items": [{}]}}`,
			draft7 + `"properties": {"a b": {}}`, draft7 + `"required": "a"`,
			`"anyOf": {}`, `"anyOf": [{"properties": {"a": {"type": "str"}}}]`,
		},
		"warning tool-field-invalid": {`"properties": null`, `"required": null`},
		"info tool-schema-combinator": {
			`"anyOf": []`, `"oneOf": [{"type": "str"}]`,
			`"allOf": [{"properties": {"a b": {}}}], "required": ["a", "a"]`,
		},
	} {
		for _, members := range schemas {
			if got := summary(lintTools(t, "", withSchema(`{"type": "object", `+members+`}`))); got != want {
				t.Errorf("%.200s: got %q, want %q", members, got, want)
			}
		}
	}
}

func TestTools(t *testing.T) {
	for _, test := range []struct {
		want  string
		tools []string
	}{
		{"", []string{named("a.b/c"), named(strings.Repeat("n", 128-len("mcp__s__")))}},
		{"warning tool-field-invalid", []string{`{"name": "t", "description": null, "annotations": {"readOnlyHint": null}, "inputSchema": {"type": "object"}}`}},
		{"error tool-name-too-long", []string{named(strings.Repeat("n", 129-len("mcp__s__")))}},
		{"warning tool-name-duplicate", []string{named("a.b"), named("a/b")}},
		{"warning tool-name-duplicate", []string{named("a😀"), named("a__")}},
		{"error tool-schema-root", []string{`{"name": "a"}`, named("a")}},
		{"error tool-schema-root", []string{withSchema(`null`)}},
		{"error tool-schema-root", []string{withSchema(`{"type": ["object"]}`)}},
		{"error tool-schema-root", []string{withSchema(`{"anyOf": [{"type": "object"}]}`)}},
		{"error tool-field-invalid", []string{`"find"`}},
		{"error tool-field-invalid", []string{`{"inputSchema": {}}`}},
		{"error tool-field-invalid", []string{`{"name": "t", "description": 1, "inputSchema": {"type": "object"}}`}},
	} {
		if got := summary(lintTools(t, "", test.tools...)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.tools, got, test.want)
		}
	}
}

func TestLimitByRelease(t *testing.T) {
	for release, limit := range map[string]int{"": 2048, "2.1.83": 0,
		"2.1.84": 2048, "2.1.299": 2048, "2.1.300": 4096} {
		for _, length := range []int{2048, 2049, 4096, 4097} {
			flags := ""
			if release != "" {
				flags = "--claude-version " + release
			}
			tool := `{"name": "t", "inputSchema": {"type": "object"}, "description": "` +
				strings.Repeat(`\u00f1`, length) + `"}`
			if got := len(lintTools(t, flags, tool)) == 1; got != (limit != 0 && length > limit) {
				t.Errorf("%d units for the release %q: reported is %t", length, release, got)
			}
		}
	}
}

func TestOlderReleasesLoseMore(t *testing.T) {
	findings := lintTools(t, "--claude-version 2.1.300", withSchema("{}"))
	if !strings.Contains(findings[0].Effect, "every tool") {
		t.Errorf("the effect is %q", findings[0].Effect)
	}
	got := summary(lintTools(t, "--claude-version 2.1.194", withSchema(`{"type": "object", "anyOf": []}`)))
	if got != "error tool-schema-combinator" {
		t.Errorf("got %q", got)
	}
}

func TestWhatOnlyOlderReleasesRefuse(t *testing.T) {
	const untyped = `{"name": "t", "inputSchema": {"type": "object"}, "outputSchema": {"anyOf": []}}`
	null := withSchema(`{"type": "object", "required": null}`)
	for _, test := range []struct{ release, tool, want string }{
		{"2.1.348", null, "error tool-field-invalid"},
		{"2.1.349", null, ""},
		{"2.1.273", untyped, "error tool-field-invalid"},
		{"2.1.274", untyped, ""},
	} {
		if got := summary(lintTools(t, "--claude-version "+test.release, test.tool)); got != test.want {
			t.Errorf("%s on %s: got %q, want %q", test.tool, test.release, got, test.want)
		}
	}
}

func TestManifests(t *testing.T) {
	long := `"` + strings.Repeat("x", 2049) + `"`
	for version, want := range map[string]string{
		`"dxt_version": "0.1"`: "warning description-truncated", `"manifest_version": 3`: "", `"name": "app"`: "",
	} {
		archive := fmt.Sprintf("-- manifest.json --\n{%s, \"description\": %s, \"tools\": [{\"description\": %s}, 1]}\n", version, long, long)
		if got := summary(linttest.Lint(t, archive).Findings); got != want {
			t.Errorf("%s: got %q, want %q", version, got, want)
		}
	}
}

// The meta-schema that is spelt out by hand agrees with a validator, for each keyword and each sort of value.
func TestAgreesWithAValidator(t *testing.T) {
	meta, err := jsonschema.NewCompiler().Compile("https://json-schema.org/draft/2020-12/schema")
	if err != nil {
		t.Fatal(err)
	}
	keywords := strings.Fields(`type items contains additionalProperties propertyNames if then else not unevaluatedItems
		unevaluatedProperties contentSchema properties patternProperties dependentSchemas $defs definitions allOf anyOf oneOf
		prefixItems required dependentRequired dependencies title description format pattern contentEncoding contentMediaType
		$ref $dynamicRef $recursiveRef $comment uniqueItems deprecated readOnly writeOnly enum examples minimum maximum
		exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems minContains maxContains minProperties
		maxProperties $id $anchor $dynamicAnchor $recursiveAnchor const default additionalItems unknown`)
	values := strings.Fields(`null true 0 -1 1.5 2.0 "string" "1a" "#a" [] ["string"] ["string","string"] [1] [{}] [{"type":1}]
		{} {"type":"str"} {"a":{}} {"a":["b"]} {"a":{"minimum":"1"}}`)
	var schemas, tools []string
	for _, keyword := range keywords {
		for _, value := range values {
			schemas = append(schemas, fmt.Sprintf(`{%q: %s}`, keyword, value))
			tools = append(tools, fmt.Sprintf(`{"name": "t%d", "inputSchema": {"type": "object", "properties": {"a": %s}}}`, len(tools), schemas[len(tools)]))
		}
	}
	refused := map[int]bool{}
	for _, finding := range lintTools(t, "", tools...) {
		start, _ := finding.Range(source.Bytes)
		refused[start.Line-1] = true
	}
	for i, text := range schemas {
		value, _ := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err := meta.Validate(value); refused[i] != (err != nil) {
			t.Errorf("%s: refused is %t, but the validator says %v", text, refused[i], err)
		}
	}
}
