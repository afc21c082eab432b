package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"mcplint/lint/report"
)

// tables are what the benchmark prints. The first of the rows is the header.
var tables = []struct {
	name, title string
	rows        func(*bench, context.Context) ([][]string, error)
}{
	{"peers", "Beside the floor and other linters", (*bench).peersTable},
	{"folders", "The folders in sum", (*bench).foldersTable},
	{"start", "The start of the process", (*bench).startTable},
	{"wide", "Each format and command", (*bench).wideTable},
	{"tenfold", "Ten times the input", (*bench).tenfoldTable},
}

func tableNames() (names []string) {
	for _, table := range tables {
		names = append(names, table.name)
	}
	return names
}

func (b *bench) lint() command { return b.mcplint("./...", "./...") }

func (b *bench) fix() command {
	c := b.mcplint("--fix --unsafe", "--fix", "--unsafe", "./...")
	c.writes = true
	return c
}

// wideCommands lists every format and command. --fix comes last, and the baseline is written before it is read.
func (b *bench) wideCommands() []command {
	var commands []command
	for _, format := range report.Formats {
		commands = append(commands, b.mcplint("--format "+format.Name, "--format", format.Name, "./..."))
	}
	baseline := filepath.Join(b.scratch, "baseline.json")
	return append(commands,
		b.mcplint("--write-baseline", "--write-baseline", baseline, "./..."),
		b.mcplint("--baseline", "--baseline", baseline, "./..."),
		b.mcplint("explain loaded", "explain", "loaded"),
		b.mcplint("explain setting", "explain", "setting", "permissions.allow"),
		b.mcplint("explain call", "explain", "call", "Bash", "git status && make test"),
		b.mcplint("doctor", "doctor"),
		b.mcplint("--diff --unsafe", "--diff", "--unsafe", "./..."),
		b.fix(),
	)
}

// wideTable has a column for each workload.
func (b *bench) wideTable(ctx context.Context) ([][]string, error) {
	workloads, err := b.prepareAll(ctx, []input{{typical, 10}, {skills, 5000}, {faulty, 10}, {faulty, 1000}})
	if err != nil || len(workloads) == 0 {
		return nil, err
	}
	rows := [][]string{{"command"}, {"findings"}}
	for _, c := range b.wideCommands() {
		rows = append(rows, []string{"`" + c.name + "`"})
	}
	for _, w := range workloads {
		var commands []command
		for _, c := range b.wideCommands() {
			if !c.writes || w.fixable {
				commands = append(commands, c.in(w))
			}
		}
		timings, err := b.measure(ctx, commands)
		if err != nil {
			return nil, err
		}
		column := make([]string, len(rows))
		column[0], column[1] = w.label, strconv.Itoa(w.findings)
		for i, t := range timings {
			column[2+i] = t.String()
		}
		for i := range rows {
			rows[i] = append(rows[i], column[i])
		}
	}
	return rows, nil
}

func (b *bench) tenfoldTable(ctx context.Context) ([][]string, error) {
	rows := [][]string{{"workload", "command", "findings", "that size", "ten times that", "time", "memory"}}
	for _, c := range []struct {
		input
		command
	}{
		{input{skills, 5000}, b.lint()},
		{input{monorepo, 10_000}, b.lint()},
		{input{rules, 2000}, b.lint()},
		{input{scripts, 20}, b.lint()},
		{input{imports, 500}, b.lint()},
		{input{names, 500}, b.lint()},
		{input{oneLine, 2000}, b.lint()},
		{input{oneLine, 2000}, b.mcplint("--format sarif", "--format", "sarif", "./...")},
		{input{fixes, 1000}, b.fix()},
		{input{fixes, 1000}, b.mcplint("--diff --unsafe", "--diff", "--unsafe", "./...")},
		{input{faulty, 100}, b.fix()},
		// A plain lint tries each fix that it would call safe.
		{input{fixes, 1000}, b.lint()},
		{input{faulty, 100}, b.lint()},
		{input{clients, 10}, b.lint()},
		{input{clients, 100}, b.lint()},
		{input{guarded, 10}, b.mcplint("test", "test", "--yes")},
		{input{changed, 10}, b.mcplint("review", "review")},
		{input{changed, 500}, b.mcplint("review", "review")},
	} {
		if !b.wants(c.kind) {
			continue
		}
		row, err := b.tenfoldRow(ctx, b.scaled(c.input), c.command)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (b *bench) tenfoldRow(ctx context.Context, in input, c command) ([]string, error) {
	small, err := b.prepare(ctx, in)
	if err != nil {
		return nil, err
	}
	large, err := b.prepare(ctx, input{in.kind, 10 * in.size})
	if err != nil {
		return nil, err
	}
	t, err := b.measure(ctx, []command{c.in(small), c.in(large)})
	if err != nil {
		return nil, err
	}
	return []string{small.label, "`" + c.name + "`", fmt.Sprintf("%d, %d", small.findings, large.findings),
		t[0].String(), t[1].String(), ratio(t[1].median, t[0].median), ratio(t[1].peak, t[0].peak)}, nil
}

func ratio[T int64 | time.Duration](a, b T) string {
	return fmt.Sprintf("%.2f×", float64(a)/float64(b))
}

// printTable leaves out a table that has only its header.
func printTable(out io.Writer, title string, rows [][]string) {
	if len(rows) < 2 {
		return
	}
	fmt.Fprintf(out, "\n### %s\n\n", title)
	rule := append([]string{"---"}, slices.Repeat([]string{"--:"}, len(rows[0])-1)...)
	for _, row := range slices.Insert(rows, 1, rule) {
		fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | "))
	}
}
