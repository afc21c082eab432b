package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A quick command is repeated within a round, for about batchTime, since its runs are the noisiest.
const (
	batchTime = 50 * time.Millisecond
	maxBatch  = 20
)

// bench is one run of the benchmark.
type bench struct {
	options
	scratch   string
	progress  io.Writer
	workloads []workload
	// compared holds the results of compare, by folder.
	compared map[string][]timing
}

// command is something to time, and the workload to run it in.
type command struct {
	name     string
	argv     []string
	workload workload
	// allowsExit1 means that exit status 1 is not a failure: a linter has findings, or cat was given a folder.
	allowsExit1 bool
	// writes says that each run needs a new copy of the workload.
	writes bool
}

// timing sums up a command's runs.
type timing struct {
	median time.Duration
	peak   int64
}

func (b *bench) mcplint(name string, args ...string) command {
	return command{name: name, argv: append([]string{b.binary}, args...), allowsExit1: true}
}

func (c command) in(w workload) command {
	c.workload = w
	return c
}

// measure times the commands in turns, each round in another order, so that a change in the machine's load affects them
// alike. A first run of each warms the caches and does not count.
func (b *bench) measure(ctx context.Context, commands []command) ([]timing, error) {
	batches := make([]int, len(commands))
	for i, c := range commands {
		fmt.Fprintf(b.progress, "timing %s: %s\n", c.workload.label, c.name)
		first, err := b.runOnce(ctx, c)
		if err != nil {
			return nil, err
		}
		batches[i] = min(1+int(batchTime/max(first.Wall, 1)), maxBatch)
	}
	samples := make([][]sample, len(commands))
	for round := range b.rounds {
		for turn := range commands {
			i := (round + turn) % len(commands)
			for range batches[i] {
				s, err := b.runOnce(ctx, commands[i])
				if err != nil {
					return nil, err
				}
				samples[i] = append(samples[i], s)
			}
		}
	}
	timings := make([]timing, len(commands))
	for i := range timings {
		timings[i] = summarize(samples[i])
	}
	return timings, nil
}

// runOnce times one run. A failed run is an error, since it would pass for a fast one.
func (b *bench) runOnce(ctx context.Context, c command) (sample, error) {
	dir := c.workload.dir
	if c.writes {
		dir = filepath.Join(b.scratch, "copy")
		defer os.RemoveAll(dir)
		if err := os.CopyFS(dir, os.DirFS(c.workload.dir)); err != nil {
			return sample{}, err
		}
	}
	// No program sees the user's own files, and with CI set, tools do not look for updates.
	home := filepath.Join(b.scratch, "home")
	env := []string{"HOME=" + home, "CLAUDE_CONFIG_DIR=", "XDG_CONFIG_HOME=", "CI=true"}
	s, stderr, err := timeOnce(ctx, dir, env, c.argv)
	if err == nil && s.Status != 0 && (s.Status != 1 || !c.allowsExit1) {
		err = fmt.Errorf("exit status %d", s.Status)
	}
	if err != nil {
		return s, fmt.Errorf("%s in %s: %w\n%.2000s", c.name, c.workload.label, err, stderr)
	}
	return s, nil
}

func summarize(samples []sample) timing {
	var t timing
	var walls []time.Duration
	for _, s := range samples {
		walls = append(walls, s.Wall)
		t.peak = max(t.peak, s.Peak)
	}
	t.median = median(walls)
	return t
}

func median[T time.Duration | float64](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func (t timing) String() string {
	ms, decimals := t.median.Seconds()*1000, 0
	if ms < 100 {
		decimals = 1
	}
	return fmt.Sprintf("%.*f ms, %.0f MB", decimals, ms, float64(t.peak)/1e6)
}
