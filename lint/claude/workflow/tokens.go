package workflow

import (
	"cmp"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/anyof"
)

// readTokens finds a step of the main action whose token may only read.
func (w *Workflow) readTokens(root, job, step *doc.Node) {
	with, permissions := step.Get("with"), cmp.Or(job.Get("permissions"), root.Get("permissions"))
	if contents := permissions.Get("contents"); with.Get("prompt") == nil && contents.Str() == "read" {
		w.Hints = append(w.Hints, Hint{
			Problem: Problem{contents.Whole(), "the job's own token cannot push"},
			Effect: "Claude's commits are refused if git uses that token: as the github_token, or as " +
				"actions/checkout keeps it from version 6 on",
		})
	}
	pulls := permissions.Get("pull-requests")
	usesOwnToken := anyof.Substring(with.Get("github_token").Str(), "secrets.GITHUB_TOKEN", "github.token")
	if usesOwnToken && pulls.Str() == "read" {
		w.Hints = append(w.Hints, Hint{
			Problem: Problem{pulls.Whole(), "the step uses the job's own token, which cannot write to a pull request"},
			Effect:  "GitHub refuses each of Claude's comments there, and the job ends green",
		})
	}
}
