package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// compare times mcplint, the floor and each peer in a workload, unless an earlier table did.
func (b *bench) compare(ctx context.Context, w workload) ([]timing, error) {
	if timings := b.compared[w.dir]; timings != nil {
		return timings, nil
	}
	reading, err := floor(ctx, w.dir)
	if err != nil {
		return nil, err
	}
	commands := []command{b.lint().in(w), reading.in(w)}
	for _, peer := range b.peers {
		commands = append(commands, peer.in(w))
	}
	b.compared[w.dir], err = b.measure(ctx, commands)
	return b.compared[w.dir], err
}

func (b *bench) peersTable(ctx context.Context) ([][]string, error) {
	workloads, err := b.prepareAll(ctx, []input{{typical, 10}, {skills, 5000}, {monorepo, 100_000}, {rules, 2000},
		{scripts, 20}})
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"workload", "files", "findings", "mcplint", "floor", "mcplint / floor"}}
	for _, peer := range b.peers {
		rows[0] = append(rows[0], peer.name, peer.name+" / mcplint")
	}
	for _, w := range workloads {
		timings, err := b.compare(ctx, w)
		if err != nil {
			return nil, err
		}
		ours, reading := timings[0], timings[1]
		row := []string{
			w.label, strconv.Itoa(w.files), strconv.Itoa(w.findings), ours.String(), reading.String(),
			ratio(ours.median, reading.median),
		}
		for _, theirs := range timings[2:] {
			row = append(row, theirs.String(), ratio(theirs.median, ours.median))
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// foldersTable sums up the folders of the command line.
func (b *bench) foldersTable(ctx context.Context) ([][]string, error) {
	// A peer that takes less time than this has done little more than start.
	const minPeerTime = 4 * time.Millisecond
	workloads, err := b.prepareAll(ctx, nil)
	if err != nil || len(workloads) == 0 {
		return nil, err
	}
	var all [][]timing
	for _, w := range workloads {
		timings, err := b.compare(ctx, w)
		if err != nil {
			return nil, err
		}
		all = append(all, timings)
	}
	spread := func(name, format string, figure func([]timing) float64) []string {
		var figures []float64
		for _, timings := range all {
			figures = append(figures, figure(timings))
		}
		return []string{name, fmt.Sprintf(format, slices.Min(figures)), fmt.Sprintf(format, median(figures)),
			fmt.Sprintf(format, slices.Max(figures))}
	}
	over := func(a, b int) func([]timing) float64 {
		return func(t []timing) float64 { return float64(t[a].median) / float64(t[b].median) }
	}
	rows := [][]string{
		{fmt.Sprint(len(all), " folders"), "least", "median", "most",
			fmt.Sprint("under 2×, where the peer takes ", minPeerTime)},
		append(spread("mcplint", "%.1f ms", func(t []timing) float64 { return t[0].median.Seconds() * 1000 }), ""),
		append(spread("mcplint / floor", "%.2f×", over(0, 1)), ""),
	}
	for i, peer := range b.peers {
		lead := over(2+i, 0)
		counted := slices.DeleteFunc(slices.Clone(all), func(t []timing) bool { return t[2+i].median < minPeerTime })
		narrow := slices.DeleteFunc(slices.Clone(counted), func(t []timing) bool { return lead(t) >= 2 })
		share := fmt.Sprintf("%d of %d", len(narrow), len(counted))
		rows = append(rows, append(spread(peer.name+" / mcplint", "%.2f×", lead), share))
	}
	return rows, nil
}

// startTable sets mcplint's start beside that of a Go program that does nothing.
func (b *bench) startTable(ctx context.Context) ([][]string, error) {
	code := filepath.Join(b.scratch, "empty.go")
	if err := os.WriteFile(code, []byte("package main\n\nfunc main() {}\n"), 0o666); err != nil {
		return nil, err
	}
	empty, err := build(ctx, b.scratch, "empty", code)
	if err != nil {
		return nil, err
	}
	nowhere := workload{label: "start", dir: b.scratch}
	t, err := b.measure(ctx, []command{
		b.mcplint("--version", "--version").in(nowhere), {name: "empty", argv: []string{empty}, workload: nowhere},
	})
	if err != nil {
		return nil, err
	}
	return [][]string{
		{"`mcplint --version`", "an empty Go program", "difference"},
		{t[0].String(), t[1].String(), fmt.Sprintf("%.2f ms", (t[0].median-t[1].median).Seconds()*1000)},
	}, nil
}
