// Command mcplint lints the configuration of Claude Code and Claude Desktop.
//
// This package only parses flags, calls the packages under lint and lsp, and sets the exit status. Each subcommand has
// a file of its name; root.go lists them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"mcplint/lint/report"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command whose findings reach --fail-on. They have been printed already.
var errFindings = errors.New("findings reach --fail-on")

// app holds the process's streams and environment, so that tests can replace them.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
	// dir is the working folder.
	dir string
}

func main() {
	// Most of what a lint allocates is file text that dies at once, and little stays alive.
	debug.SetGCPercent(160)
	// Only huge inputs approach this limit, which keeps them within a small CI runner.
	debug.SetMemoryLimit(600 << 20)
	dir, err := os.Getwd()
	a := &app{os.Stdin, os.Stdout, os.Stderr, os.Getenv, dir}
	if err != nil {
		os.Exit(a.exitStatus(err))
	}
	os.Exit(a.run(context.Background(), os.Args[1:]))
}

func (a *app) run(ctx context.Context, args []string) int {
	root := a.rootCommand(args)
	root.SetArgs(append([]string{}, args...))
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	return a.exitStatus(root.ExecuteContext(ctx))
}

func (a *app) exitStatus(err error) int {
	switch {
	case err == nil:
		return exitClean
	case errors.Is(err, errFindings):
		return exitFindings
	}
	for line := range strings.SplitSeq(strings.TrimSpace(err.Error()), "\n") {
		fmt.Fprintln(a.stderr, "mcplint:", report.Escape(line))
	}
	return exitFailure
}
