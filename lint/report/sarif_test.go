package report_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/report"
	"mcplint/lint/rules"
)

func sarifOf(t *testing.T, archive string) []byte {
	t.Helper()
	c, options := linttest.New(t, archive)
	var out bytes.Buffer
	format := report.Formats[slices.IndexFunc(report.Formats, func(format report.Format) bool { return format.Name == "sarif" })]
	if err := format.Write(&out, &report.Report{Findings: lint.Run(t.Context(), options).Findings, Dir: c.Path("."), Version: "1.0.0"}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestSARIFHasRegionsAndFixes(t *testing.T) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, sarifOf(t, "-- my app/.claude/settings.json --\n"+`{"verbose": "true", "viewMode": "{0} [a](b)"}`)); err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{
		`"uri":"my%20app/.claude/settings.json"`,
		`{"deletedRegion":{"startLine":1,"startColumn":13,"endLine":1,"endColumn":19},"insertedContent":{"text":"true"}}`,
		`{{0}} \\[a\\](b)`,
	} {
		if !bytes.Contains(compact.Bytes(), []byte(part)) {
			t.Errorf("%s is missing from %s", part, &compact)
		}
	}
}

// .ci/integrations fetches the published schema and runs this.
func TestSARIFFollowsItsSchema(t *testing.T) {
	path := os.Getenv("SARIF_SCHEMA")
	if path == "" {
		t.Skip("SARIF_SCHEMA names no schema")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range lint.Rules(rules.All()) {
		log, err := jsonschema.UnmarshalJSON(bytes.NewReader(sarifOf(t, rule.Bad)))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Errorf("%s: %v", rule.Name, err)
		}
	}
}
