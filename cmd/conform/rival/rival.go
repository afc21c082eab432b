// Package rival counts what mcplint and other checkers say of inputs whose fate Claude Code has shown.
package rival

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/tools/txtar"

	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/suite"
)

// Level is the gravest thing that a checker says.
type Level uint8

// The levels.
const (
	Silent Level = iota
	Warns
	Fails
)

func levelOf(errors, warnings int) Level {
	switch {
	case errors > 0:
		return Fails
	case warnings > 0:
		return Warns
	}
	return Silent
}

// Checker is one contestant.
type Checker struct {
	Name  string
	Check func(context.Context, *suite.Verdict) (Level, error)
}

// Choose keeps the mistakes, in which Claude Code lost something, and the inputs that were written to be correct and
// lost nothing. Those with files in the home folder go, since not every checker looks there.
func Choose(verdicts []suite.Verdict) (mistakes, correct []suite.Verdict) {
	for _, verdict := range verdicts {
		switch {
		case slices.ContainsFunc(verdict.Input.Files, func(file txtar.File) bool { return strings.HasPrefix(file.Name, "home/") }):
		case len(verdict.Losses()) > 0:
			mistakes = append(mistakes, verdict)
		case verdict.Input.Get(input.Sound) != "":
			correct = append(correct, verdict)
		}
	}
	return mistakes, correct
}

// Compare prints a row for each checker, after a line for each of its false alarms.
func Compare(ctx context.Context, w io.Writer, checkers []Checker, mistakes, correct []suite.Verdict) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\tof %d mistakes: error\tonly a warning\tnothing\tof %d correct: error\tonly a warning\tnothing\n", len(mistakes),
		len(correct))
	for _, checker := range checkers {
		onMistakes, err := checker.sort(ctx, mistakes)
		if err != nil {
			return err
		}
		onCorrect, err := checker.sort(ctx, correct)
		if err != nil {
			return err
		}
		for _, about := range onCorrect[Fails] {
			fmt.Fprintf(w, "%s fails %s\n", checker.Name, about)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", checker.Name, onMistakes, onCorrect)
	}
	return table.Flush()
}

// byLevel names the inputs that got each level.
type byLevel [Fails + 1][]string

func (b byLevel) String() string {
	return fmt.Sprintf("%d\t%d\t%d", len(b[Fails]), len(b[Warns]), len(b[Silent]))
}

func (c Checker) sort(ctx context.Context, verdicts []suite.Verdict) (sorted byLevel, err error) {
	for i := range verdicts {
		about := verdicts[i].Input.Get(input.About)
		level, err := c.Check(ctx, &verdicts[i])
		if err != nil {
			return sorted, fmt.Errorf("%s on %s: %w", c.Name, about, err)
		}
		sorted[level] = append(sorted[level], about)
	}
	return sorted, nil
}
