package baseline_test

import (
	"encoding/json"
	"os"
	"testing"

	"mcplint/lint"
	"mcplint/lint/baseline"
	"mcplint/lint/config"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

// The files in testdata/released are what the first release wrote: the baseline by --write-baseline, and the ignore
// entries by the editor's action. They are never rewritten. A rule may fall silent and a new one may speak, but a
// record that matches nothing, in a file with a finding that nothing hides, is a finding that has lost its identity.

func released(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/released/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAReleasedBaselineHidesWhatItHid(t *testing.T) {
	c, options := linttest.New(t, released(t, "project.txtar"))
	text := released(t, "baseline.json")
	known, err := baseline.Parse(text)
	var stored struct {
		Findings []struct {
			Path  string
			Count int
		}
	}
	if err != nil || json.Unmarshal([]byte(text), &stored) != nil {
		t.Fatal(err)
	}
	unmatched := map[string]int{}
	for _, entry := range stored.Findings {
		unmatched[c.Path(entry.Path)] += entry.Count
	}
	all := lint.Run(t.Context(), options).Findings
	fresh := lint.NotIn(known, all)
	for _, finding := range all {
		unmatched[finding.Path()]--
	}
	for _, finding := range fresh {
		unmatched[finding.Path()]++
	}
	for _, finding := range fresh {
		if unmatched[finding.Path()] > 0 {
			t.Errorf("no longer hidden: %s", c.Describe(finding))
		}
	}
	if hidden := len(all) - len(fresh); hidden*10 < len(stored.Findings)*9 {
		t.Errorf("%d entries hide only %d findings", len(stored.Findings), hidden)
	}
}

func TestReleasedIgnoreEntriesSilenceWhatTheyDid(t *testing.T) {
	c, options := linttest.New(t, released(t, "project.txtar")+"-- .mcplint.yaml --\n"+released(t, "mcplint.yaml"))
	settings, err := config.Read(source.Disk{}, c.Path(config.FileName), c.Path("."), func(string) error { return nil })
	result := lint.Run(t.Context(), options)
	if err != nil || result.Err != nil {
		t.Fatal(err, result.Err)
	}
	unused := map[source.Span]bool{}
	for _, finding := range result.Findings {
		if finding.Path() == settings.Source.Path {
			unused[finding.Span] = true
		}
	}
	for _, entry := range settings.Ignores {
		for _, finding := range result.Findings {
			if unused[entry.Span] && finding.Path() == entry.Path {
				t.Errorf("the entry for %s no longer silences: %s", entry.Rule, c.Describe(finding))
			}
		}
	}
	if len(unused)*10 > len(settings.Ignores) {
		t.Errorf("%d of %d entries silence nothing", len(unused), len(settings.Ignores))
	}
}
