package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/machine"
	"mcplint/lint/report"
	"mcplint/lint/rules"
	"mcplint/lint/rules/live"
)

//go:generate go run . rules --reference ../../docs/rules.md

// allSubjects lists the rules of a plain lint, and those that only doctor, probe and test report.
func allSubjects() []lint.Subject {
	return append(rules.All(), machine.Subject, live.Subject, live.HookSubject)
}

func (a *app) rulesCommand() *cobra.Command {
	var format choice
	var reference string
	command := &cobra.Command{
		Use:               "rules [NAME]",
		Short:             "List the rules, or show one rule's page",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRules,
		RunE: func(_ *cobra.Command, args []string) error {
			if reference != "" {
				return fix.WriteFile(a.absolute(reference), report.RuleReference(allSubjects()))
			}
			return a.printRules(args, format.value == "json")
		},
	}
	format.register(command, "format", "the output's `format`", "text", "json")
	command.Flags().StringVar(&reference, "reference", "", "write all pages to this Markdown `file`")
	command.Flag("reference").Hidden = true
	return command
}

func (a *app) printRules(names []string, asJSON bool) error {
	chosen, text := lint.Rules(allSubjects()), report.RuleList(allSubjects())
	for _, name := range names {
		rule, err := lint.FindRule(allSubjects(), name)
		if err != nil {
			return err
		}
		chosen, text = []*lint.Rule{rule}, rule.Name+"\n\n"+report.RulePage(rule)
	}
	if asJSON {
		return report.RuleRecords(a.stdout, chosen)
	}
	_, err := fmt.Fprint(a.stdout, text)
	return err
}

func completeRules(*cobra.Command, []string, string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, rule := range lint.Rules(allSubjects()) {
		names = append(names, cobra.CompletionWithDesc(rule.Name, rule.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
