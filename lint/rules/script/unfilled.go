package script

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
)

const neverFilled = "%s is a placeholder that was never filled in"

// IsPlaceholder is stricter than a test for what is no secret: a package may well be called "todo".
func IsPlaceholder(text string) bool {
	lower := strings.ReplaceAll(strings.ToLower(text), `\`, "/")
	if !bracketedName(lower).IsZero() {
		return true
	}
	if strings.Contains(lower, "${") { // its name is the user's own affair
		return false
	}
	return strings.Contains("/"+lower, "/path/to/") ||
		anyof.Substring(lower, "replace_me", "replace-me", "replace_with") ||
		anyof.Suffix(lower, "_here", "-here") && anyof.Prefix(lower, "insert", "paste", "put", "add", "enter") ||
		slices.ContainsFunc(strings.FieldsFunc(lower, func(r rune) bool { return strings.ContainsRune(" /=:@[", r) }),
			func(word string) bool { return anyof.Prefix(word, "your_", "your-") })
}

// bracketedName finds <name> in a text that is neither markup nor a regular expression, or returns an empty span.
func bracketedName(text string) source.Span {
	before, rest, _ := strings.Cut(text, "<")
	name, _, closes := strings.Cut(rest, ">")
	if !closes || !ascii.IsName(name, "-_ /.") || anyof.Substring(text, "</", "?<", "?p<") {
		return source.Span{}
	}
	return source.SpanAt(len(before), len("<>")+len(name))
}

// checkUnfilledPaths reports a script in a made-up folder, such as /path/to.
func (c *check) checkUnfilledPaths(scripts []command.Script) {
	for _, script := range scripts {
		path := script.Text()
		isUnseen := script.Source == nil && !script.IsOptional() && strings.HasPrefix(path, "/")
		if isUnseen && IsPlaceholder(path) && !IsMachinePath(path) && !c.isInTemplate() {
			c.pass.Report(missing, c.span, neverFilled, doc.Quote(path)).At(script.Written()).As(lint.Warning).
				Costs("%s", c.Cost(script))
		}
	}
}

func (c *check) isInTemplate() bool { return c.pass.Root.InTemplate(filepath.Dir(c.pass.File.Path)) }

// unquotedPlaceholder finds <name> outside quotes and comments, but not two redirections as in "<in >out".
func unquotedPlaceholder(line string) string {
	at := bracketedName(line)
	if at.IsZero() || strings.HasSuffix(at.In(line), " >") || ascii.StartsWord(line[at.End:]) {
		return ""
	}
	if before := line[:at.Start]; strings.Contains(before, "#") || shell.Parse(before+"word").Err != nil {
		return ""
	}
	return at.In(line)
}
