package main

import (
	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/report"
	"mcplint/lint/review"
)

func (a *app) reviewCommand() *cobra.Command {
	var analysis analysisFlags
	var output outputFlags
	command := &cobra.Command{
		Use:   "review [BASE]",
		Short: "Say what the working tree lets Claude do that BASE did not",
		Long: `review compares what two configurations do, for every project and plugin of the repository:
permissions, hooks, servers, settings, skills, agents and context. It also lists the findings that are new.

BASE is a git revision (default HEAD) or a folder. For a branch, the comparison starts from the merge base.
The exit status is 1 if a change is wider or a new finding reaches --fail-on, unless that is never.`,
		Example: `  mcplint review                                 what is not yet committed
  mcplint review origin/main                     this branch
  mcplint review origin/main --format markdown   for a job summary or a comment`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := a.options(&analysis, nil)
			if err != nil {
				return err
			}
			base := "HEAD"
			if len(args) > 0 {
				base = args[0]
			}
			result, err := review.Run(command.Context(), options, a.dir, base)
			if err != nil {
				return err
			}
			return a.printReview(&output, result)
		},
	}
	analysis.register(command)
	output.registerFormats(command, review.Formats)
	command.Flag("user").Hidden = true
	return command
}

func (a *app) printReview(f *outputFlags, result *review.Result) error {
	findings := &report.Report{
		Files: result.Files, Findings: lint.Fold(result.Findings), Omissions: result.Omissions,
		Dir: result.Dir, Color: a.colored(), ShowInfo: f.showsInfo(),
	}
	if err := review.Write(a.stdout, f.format.value, result, findings); err != nil {
		return err
	}
	if result.Err != nil {
		return result.Err
	}
	if result.Widens() && f.failOn.value != "never" {
		return errFindings
	}
	return f.checkFailOn(result.Findings)
}
