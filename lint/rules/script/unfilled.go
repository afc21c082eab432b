package script

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
	"mcplint/lint/syntax/variable"
)

const neverFilled = "%s is a placeholder that was never filled in"

// checkUnfilledPaths reports a script in a made-up folder, such as /path/to.
func (c *check) checkUnfilledPaths(scripts []command.Script) {
	for _, script := range scripts {
		path := script.Text()
		isUnseen := script.Source == nil && !script.IsOptional() && strings.HasPrefix(path, "/")
		if isUnseen && variable.IsUnfilled(path) && !command.IsMachinePath(path) && !c.pass.File.InTemplate() {
			c.pass.Report(missing, c.span, neverFilled, doc.Quote(path)).At(script.Written()).As(lint.Warning).
				Costs("%s", c.Cost(script))
		}
	}
}

// unquotedPlaceholder finds <name> outside quotes and comments, but not two redirections as in "<in >out".
func unquotedPlaceholder(line string) string {
	at := variable.BracketedName(line)
	if at.IsZero() || strings.HasSuffix(at.In(line), " >") || ascii.StartsWord(line[at.End:]) {
		return ""
	}
	if before := line[:at.Start]; strings.Contains(before, "#") || shell.Parse(before+"word").Err != nil {
		return ""
	}
	return at.In(line)
}
