package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"golang.org/x/tools/txtar"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/report"
	"mcplint/lint/rules"
	"mcplint/lint/syntax/anyof"
)

func written(t *testing.T, name, archive string) []byte {
	t.Helper()
	c, options := linttest.New(t, archive)
	var out bytes.Buffer
	format := report.Formats[slices.IndexFunc(report.Formats, func(format report.Format) bool {
		return format.Name == name
	})]
	if err := format.Write(&out, &report.Report{Findings: lint.Run(t.Context(), options).Findings,
		Dir: c.Path("."), Version: "1.0.0"}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestSARIFHasRegionsAndFixes(t *testing.T) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, written(t, "sarif",
		"-- my app/.claude/settings.json --\n"+`{"verbose": "true", "viewMode": "{0} [a](b)"}`)); err != nil {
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

func TestSARIFFollowsItsSchema(t *testing.T) {
	var archive strings.Builder
	for _, rule := range lint.Rules(rules.All()) {
		for _, file := range txtar.Parse([]byte(rule.Bad)).Files {
			fmt.Fprintf(&archive, "-- %s/%s --\n%s", rule.Name, file.Name, file.Data)
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(written(t, "sarif", archive.String())))
	decoder.DisallowUnknownFields()
	var log sarif.Report
	if err := decoder.Decode(&log); err != nil {
		t.Fatal(err)
	}
	if len(log.Runs[0].Results) < 100 {
		t.Errorf("only %d results", len(log.Runs[0].Results))
	}
	for fault := range strings.Lines(fmt.Sprint(log.Validate())) {
		// The library validates its own copy, in which a list or a language that we leave out is empty.
		if strings.Contains(fault, "runs.") && !anyof.Substring(fault, "Expected: array, given: null", ".language:") {
			t.Fatal(fault)
		}
	}
}
