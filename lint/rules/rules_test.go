package rules_test

import (
	"slices"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/rules"
)

func TestRecordsAreComplete(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range lint.Rules(rules.All()) {
		if seen[rule.Name] {
			t.Errorf("%s is listed twice", rule.Name)
		}
		seen[rule.Name] = true
		if rule.Severity == 0 || rule.Summary == "" || rule.Effect == "" ||
			rule.Evidence == "" || (rule.Bad == "") != (rule.Good == "") {
			t.Errorf("the record of %s is incomplete", rule.Name)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, rule := range lint.Rules(rules.All()) {
		if rule.Bad == "" {
			continue
		}
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			header := ""
			if rule.OptIn {
				header = "flags: --only " + rule.Name + "\n"
			}
			isOwn := func(finding *lint.Finding) bool { return finding.Rule == rule }

			bad, options := linttest.New(t, header+rule.Bad)
			findings := lint.Run(t.Context(), options).Findings
			at := slices.IndexFunc(findings, isOwn)
			if at < 0 {
				t.Fatalf("the bad example gets only:\n%s", bad.Describe(findings...))
			}
			if findings[at].Fix != nil && rule.Fix == "" {
				t.Error("the record does not describe the fix")
			}
			bad.CheckFixes(t, options, findings)

			for _, finding := range linttest.Lint(t, header+rule.Good).Findings {
				if isOwn(finding) || finding.Severity > lint.Info {
					t.Errorf("the good example gets: %s", bad.Describe(finding))
				}
			}
		})
	}
}
