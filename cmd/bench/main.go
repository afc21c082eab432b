// Command bench times mcplint on repositories that it generates, beside a floor and other linters,
// and prints the results as Markdown. docs/performance.md describes the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const usage = `usage: go run ./cmd/bench [FLAG...] [FOLDER...]

Times mcplint on generated repositories, and on each FOLDER, in which mcplint changes nothing.
The tables are "peers" (beside find -exec cat and other linters), "folders" (the same for the
folders, in sum), "start" (of the process), "wide" (each format and command) and "tenfold" (ten times the input).

`

type options struct {
	binary, keep string
	peers        []command
	tables, only []string
	folders      []string
	rounds       int
	scale        float64
	seed         uint64
}

func main() {
	serveStopwatch()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, progress io.Writer) error {
	o, err := parseFlags(args, progress)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "mcplint-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if o.binary == "" {
		if o.binary, err = build(ctx, scratch, "mcplint", "mcplint/cmd/mcplint"); err != nil {
			return err
		}
	}
	b := &bench{options: o, scratch: scratch, progress: progress, compared: map[string][]timing{}}
	if err := b.printHeading(ctx, out); err != nil {
		return err
	}
	for _, table := range tables {
		if !slices.Contains(o.tables, table.name) {
			continue
		}
		rows, err := table.rows(b, ctx)
		if err != nil {
			return err
		}
		printTable(out, table.title, rows)
	}
	return nil
}

func parseFlags(args []string, messages io.Writer) (options, error) {
	var o options
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(messages)
	flags.Usage = func() {
		fmt.Fprint(messages, usage)
		flags.PrintDefaults()
	}
	flags.Func("mcplint", "time this `binary` in place of a build of the checkout", func(value string) (err error) {
		o.binary, err = findProgram(value)
		return err
	})
	flags.Func("peer",
		"another linter, as `'NAME=PROGRAM ARG...'`, split at spaces and run in each workload (repeatable)",
		func(value string) error {
			peer, err := parsePeer(value)
			o.peers = append(o.peers, peer)
			return err
		})
	listFlag(flags, &o.tables, "tables", "print only these tables", tableNames())
	listFlag(flags, &o.only, "only", "generate only these workloads", kindNames())
	flags.StringVar(&o.keep, "keep", "", "leave the generated workloads in this `folder`, for profiling")
	flags.IntVar(&o.rounds, "rounds", 9, "time each command in this many rounds")
	flags.Float64Var(&o.scale, "scale", 1, "multiply each generated workload's size by this")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of the generated text")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if o.rounds < 1 || o.scale <= 0 {
		return o, errors.New("-rounds and -scale must be positive")
	}
	o.folders = flags.Args()
	for _, folder := range o.folders {
		if _, err := os.ReadDir(folder); err != nil {
			return o, err
		}
	}
	return o, nil
}

// listFlag takes some of the known names, and by default all.
func listFlag(flags *flag.FlagSet, chosen *[]string, name, usage string, known []string) {
	*chosen = known
	flags.Func(name, usage+", a `list` out of "+strings.Join(known, ","), func(value string) error {
		*chosen = strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
		for _, item := range *chosen {
			if !slices.Contains(known, item) {
				return fmt.Errorf("%q is unknown", item)
			}
		}
		return nil
	})
}

func parsePeer(value string) (command, error) {
	name, line, _ := strings.Cut(value, "=")
	argv := strings.Fields(line)
	if name == "" || len(argv) == 0 {
		return command{}, errors.New("write NAME=PROGRAM ARG")
	}
	program, err := findProgram(argv[0])
	return command{name: name, argv: append([]string{program}, argv[1:]...), allowsExit1: true}, err
}

// findProgram returns a path that holds in any working folder.
func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// build compiles a program as a release does.
func build(ctx context.Context, dir, name, code string) (string, error) {
	compiler := exec.CommandContext(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", dir, code)
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := compiler.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	return findProgram(filepath.Join(dir, name))
}

func (b *bench) printHeading(ctx context.Context, out io.Writer) error {
	version, err := exec.CommandContext(ctx, b.binary, "--version").Output()
	if err != nil {
		return fmt.Errorf("%s --version: %w", b.binary, err)
	}
	fmt.Fprintf(out, "%s on %s/%s with %d cores, %s. Seed %d, scale %g, %d rounds.\n",
		strings.TrimSpace(string(version)), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(),
		time.Now().Format(time.DateOnly), b.seed, b.scale, b.rounds)
	fmt.Fprintln(out, "Each cell is the median wall time and the highest peak resident memory, "+
		"which never reads below the few MB of the timing process.")
	return nil
}
