package suite

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"mcplint/cmd/conform/input"
)

type tally struct{ inputs, faulty, agreed int }

func (t *tally) count(verdict *Verdict) {
	t.inputs++
	if len(verdict.Losses()) > 0 {
		t.faulty++
	}
	if verdict.Faults == nil {
		t.agreed++
	}
}

func (t *tally) percent() float64 { return 100 * float64(t.agreed) / float64(t.inputs) }

// Report prints each disagreement and a table by family. It returns the percentage that agrees.
func Report(w io.Writer, verdicts []Verdict) float64 {
	var total tally
	families := map[string]*tally{}
	for i := range verdicts {
		verdict := &verdicts[i]
		family := verdict.Input.Get(input.Family)
		if families[family] == nil {
			families[family] = &tally{}
		}
		families[family].count(verdict)
		total.count(verdict)
		if verdict.Faults != nil {
			fmt.Fprintf(w, "%s: %s\n", family, verdict.Input.Get(input.About))
			for _, line := range slices.Concat(verdict.Faults, verdict.Findings) {
				fmt.Fprintln(w, "    "+line)
			}
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name string, t *tally) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%.2f%%\n", name, t.inputs, t.faulty, t.inputs-t.agreed, t.percent())
	}
	fmt.Fprintln(table, "family\tinputs\tlose something\tdisagree\tagree")
	for _, family := range slices.Sorted(maps.Keys(families)) {
		row(family, families[family])
	}
	row("all", &total)
	table.Flush()
	return total.percent()
}
