package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"mcplint/lint/report"
	"mcplint/lint/runner"
	"mcplint/lint/syntax/secret"
)

// runFlags are those of the commands that run the user's programs.
type runFlags struct {
	analysisFlags
	outputFlags
	yes     bool
	timeout time.Duration
}

// register adds the flags. thing is "server" or "hook", for the help texts.
func (f *runFlags) register(command *cobra.Command, thing string) {
	registerMachineFlags(command, &f.analysisFlags, &f.outputFlags)
	f.registerPluginDirs(command)
	flags := command.Flags()
	flags.BoolVarP(&f.yes, "yes", "y", false, "start the "+thing+"s without asking")
	flags.Func("timeout", "give each "+thing+" this `time`, such as 10s (default: as long as Claude waits)",
		f.setTimeout)
}

// setTimeout parses --timeout. A bare number means seconds.
func (f *runFlags) setTimeout(text string) (err error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	if f.timeout, err = time.ParseDuration(text); err != nil || f.timeout <= 0 {
		return errors.New("use a time above zero, such as 10s or 500ms")
	}
	return nil
}

// askConsent prints what would run, and returns an error unless the user confirms it or has passed --yes.
func (a *app) askConsent(consent *runner.Consent, action string, given bool) error {
	for _, line := range consent.Lines {
		if given { // nobody is asked, and the list often goes to a log that others read
			line = secret.PublicCode(line)
		}
		fmt.Fprintln(a.stderr, report.Escape(line))
	}
	switch {
	case given:
		fmt.Fprintln(a.stderr)
		return nil
	case !isTerminal(a.stdin):
		return errors.New("nothing was started: without a terminal to ask in, this command needs --yes")
	}
	fmt.Fprintf(a.stderr, "\n%s, with your permissions? [y/N] ", action)
	// End of input counts as "no".
	answer, _ := bufio.NewReader(a.stdin).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return errors.New("nothing was started")
	}
	return nil
}

// supervise calls run with a progress display. It catches signals, so that child processes are stopped before mcplint
// exits.
func (a *app) supervise(ctx context.Context, total int, run func(context.Context, *report.Progress) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	defer signal.Stop(brokenPipes)

	inPlace := isTerminal(a.stderr) && a.getenv("TERM") != "dumb"
	progress := &report.Progress{Out: a.stderr, Total: total, InPlace: inPlace}
	defer progress.Close()
	if err := run(ctx, progress); ctx.Err() == nil {
		return err
	}
	return errors.New("interrupted; all that was started has been stopped")
}
