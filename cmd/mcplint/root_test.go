package main

import "testing"

func TestEachCommandIsListedAndCompleted(t *testing.T) {
	term := openTerminal(t, "")
	for _, sub := range subcommands() {
		term.contains(term.expect(exitClean, sub.name, "--help"), "mcplint "+sub.name)
		for _, args := range [][]string{
			{"help"}, {"-h"}, {"--help"}, {"__complete", ""}, {"__completeNoDesc", sub.name[:1]},
		} {
			term.contains(term.expect(exitClean, args...), sub.name)
		}
	}
	term.contains(term.expect(exitClean, "completion", "bash"), "__complete")
}
