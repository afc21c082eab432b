package workflow

import (
	"slices"
	"testing"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// read gives the workflow of one step of the action with that value of claude_args.
func read(args string) (*Workflow, string) {
	text := `jobs:
  claude:
    steps:
      - uses: anthropics/claude-code-action@v1
        with:
          prompt: Sum up.
          claude_args: |
            ` + args + "\n"
	return Read(&source.File{Text: text}, &schema.Target{}), text
}

func TestRulesArriveAsTheActionSplitsThem(t *testing.T) {
	for args, want := range map[string][]string{
		`--allowedTools "Read,Bash(gh pr view:*)"`:        {"allow Read", "allow Bash(gh pr view:*)"},
		`--allowedTools Bash(gh pr view:*)`:               {"allow Bash(gh,pr,view:*)"},
		`--allowed-tools Read --disallowedTools WebFetch`: {"allow Read", "deny WebFetch"},
		`--max-turns 5 # --allowedTools Read`:             nil,
	} {
		w, _ := read(args)
		var got []string
		for _, rule := range w.Rules {
			got = append(got, rule.List.String()+" "+rule.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}

func TestInlineJSONKnowsItsPlace(t *testing.T) {
	w, text := read(`--settings '{"model": "${{ vars.MODEL }}", "verbose": true}'`)
	if len(w.Inline) != 1 {
		t.Fatalf("got %d inline files, and lost %v", len(w.Inline), w.Lost)
	}
	root := doc.ParseJSON(w.Inline[0].Text).Root
	model, verbose := w.Inline[0].Locate(root.Get("model").Span), w.Inline[0].Locate(root.Get("verbose").Span)
	if w.IsKnown(model) || !w.IsKnown(verbose) || verbose.In(text) != "true" {
		t.Errorf("the model is at %q, and verbose at %q", model.In(text), verbose.In(text))
	}
}

func TestOtherWorkflowsAreNone(t *testing.T) {
	text := "# not anthropics/claude-code-action\njobs:\n  test:\n    steps:\n      - uses: actions/checkout@v4\n"
	if w := Read(&source.File{Text: text}, &schema.Target{}); w != nil {
		t.Errorf("got %+v", w)
	}
}
