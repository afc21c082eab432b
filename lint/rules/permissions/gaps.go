package permissions

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/schema"
)

var editNotWrite = &lint.Rule{
	Name:     "permission-edit-not-write",
	Severity: lint.Info,
	Summary:  "`Edit` is denied as a whole, but `Write` is not",
	Effect:   "Claude can still change files with Write",
	Detail:   "A bare name stands for one tool. Only `Edit(path)` governs every tool that writes.",
	Evidence: lint.Observed,
	Fix:      "Adds `Write`.",
	Bad: `-- .claude/settings.json --
{"permissions": {"deny": ["Edit"]}}
`,
	Good: `-- .claude/settings.json --
{"permissions": {"deny": ["Edit", "Write"]}}
`,
}

var denyNotFirm = &lint.Rule{
	Name:     "permission-deny-not-firm",
	Severity: lint.Info,
	Summary:  "a deny rule for `rm` or for particular options is easy to get round",
	Effect:   "only the sandbox or a hook stops every spelling",
	Detail: "Commands are compared as text: `rm *` misses `find -delete`, `rm -rf *` misses `rm -fr`, and `git push --force *` misses " +
		"`git push origin --force`. It is reported once for a file. `mcplint explain call` shows what a spelling meets.",
	Evidence: lint.Observed + "; releases before 2.1.309 also let /bin/rm pass",
	Bad: `-- .claude/settings.json --
{"permissions": {"deny": ["Bash(git push --force *)"]}}
`,
	Good: `-- .claude/settings.json --
{"permissions": {"deny": ["Bash(git push *)"]}}
`,
}

// checkGaps reports what a deny list lets through.
func (l *list) checkGaps(entries []*claude.PermissionRule) {
	at := slices.IndexFunc(entries, func(entry *claude.PermissionRule) bool { return entry.Tool == "Edit" && entry.WholeTool() })
	if at >= 0 && l.lacks("Write") {
		node := entries[at].Node
		l.Report(editNotWrite, node.Span, "%s denies only the Edit tool", doc.Quote(node.Text)).
			UnsafeFix(`add "Write"`, doc.InsertBefore(l.File.Source, node, "", doc.String("Write")))
	}
	for _, entry := range entries {
		if passes := l.otherSpelling(entry); passes != "" {
			l.Report(denyNotFirm, entry.Node.Span, "%s compares text, so %s passes", doc.Quote(entry.Text), passes)
			return
		}
	}
}

func (l *list) otherSpelling(entry *claude.PermissionRule) string {
	switch removes := entry.Content == "rm:*" || entry.Content == "rm*" || strings.HasPrefix(entry.Content, "rm "); {
	case entry.Tool != "Bash":
		return ""
	case strings.Contains(entry.Content, " -"):
		return "another order or spelling of the options"
	case !removes:
		return ""
	case l.Target.Has(schema.DenyByProgramName):
		return "find -delete"
	}
	return "/bin/rm or find -delete"
}
