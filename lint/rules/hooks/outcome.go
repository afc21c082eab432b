package hooks

import (
	"iter"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

const (
	refusal      = `"if grep -q 'push --force'; then echo 'Blocked: force push' >&2; exit `
	soundRefusal = withCommand + refusal + `2; fi"` + endCommand
	goesAhead    = "the action goes ahead"
)

var exitOne = &lint.Rule{
	Name:     "hook-exit-one",
	Severity: lint.Warning,
	Summary:  "a guard says that it blocks, but exits with 1",
	Effect:   "only exit status 2 blocks, so " + goesAhead,
	Detail: "Reported where the command or its script prints a word such as \"blocked\" just before it exits with 1, and has " +
		"no exit 2, no JSON decision and no `onFailure: block`.",
	Evidence: lint.Observed,
	Fix:      "Writes 2 for 1. That is unsafe, because the hook then starts to block.",
	Bad:      withCommand + refusal + `1; fi"` + endCommand,
	Good:     soundRefusal,
}

var cannotBlock = &lint.Rule{
	Name:     "hook-cannot-block",
	Severity: lint.Warning,
	Summary:  "a hook exits with 2 where that does not block",
	Effect:   goesAhead,
	Detail:   "Nothing waits for an `async` hook, and PermissionRequest takes a refusal only as JSON.",
	Evidence: lint.Observed + "; documented for PermissionRequest",
	Bad:      withCommand + refusal + `2; fi", "async": true` + endCommand,
	Good:     soundRefusal,
}

// OutputInvalid is shared with the command that runs hooks.
var OutputInvalid = &lint.Rule{
	Name:     "hook-output-invalid",
	Severity: lint.Warning,
	Summary:  "a hook prints a decision in a form that Claude Code does not take",
	Effect:   "Claude Code disregards the output, and " + goesAhead,
	Detail: "`decision` is `block` or `approve`, never `deny`. `permissionDecision` belongs in `hookSpecificOutput`, " +
		"which needs `hookEventName`. Only literal JSON in the command or its script is judged.",
	Evidence: lint.Observed,
	Bad:      withCommand + `"echo '{\"decision\": \"deny\"}'"` + endCommand,
	Good:     withCommand + `"echo '{\"decision\": \"block\"}'"` + endCommand,
}

// program is the text of a command and of its scripts. It is searched, not parsed, because it may be in any language.
type program []*source.File

func (texts program) has(needles ...string) bool {
	return slices.ContainsFunc(texts, func(text *source.File) bool { return anyof.Substring(text.Text, needles...) })
}

// mayBlock reports whether there is any sign of the status 2, or of a decision in JSON.
func (texts program) mayBlock() bool {
	return firstExitTwo(texts) != nil ||
		texts.has("return 2", "Code = 2", "code = 2", "=2\n", "=2;", "=2 ", "= 2\n", "decision", "Decision", `"continue"`, "continue:")
}

// checkOutcome judges how the command ends. Unless complete, it runs scripts that could not be read.
func (c *commandHook) checkOutcome(scripts []*source.File, complete bool) {
	own := &source.File{Text: c.Action()}
	all := append(program{own}, scripts...)
	// A script that asks which event it serves may mean its exits for another.
	if all.has("hook_event_name") && len(c.File.Hooks.Groups) > 1 {
		scripts = nil
	}
	event, texts := c.Group.Event, append(program{own}, scripts...)
	background := c.Field("async").IsTrue() && !c.Field("asyncRewake").IsTrue()
	switch {
	case event.Blocking == schema.BlocksOnExit2 && background:
		if text := firstExitTwo(texts); text != nil {
			c.reportIn(cannotBlock, text, "exits with 2, but the handler is async")
		}
	case event.Blocking == schema.BlocksOnJSON:
		if text := firstExitTwo(texts); text != nil && !all.has("behavior") {
			c.reportIn(cannotBlock, text, "exits with 2, which "+event.Name+" disregards")
		}
	case event.Blocking == schema.BlocksOnExit2 && complete && c.Field("onFailure").Str() != "block":
		c.checkExitOne(texts, all)
	}
	c.checkOutput(texts, all)
}

func (c *commandHook) reportIn(rule *lint.Rule, text *source.File, fault string) *lint.Finding {
	culprit := "the command"
	if text.Path != "" {
		culprit = doc.Quote(c.pass.Rel(text.Path))
	}
	return c.pass.Report(rule, c.node.Span, "%s %s", culprit, fault)
}

// exits yields the offset of the status in each "exit N" or "exit(N)" outside comments.
func exits(text, status string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := range codeOccurrences(text, "exit") {
			rest := strings.TrimLeft(text[at+len("exit"):], " (")
			offset := len(text) - len(rest)
			after, found := strings.CutPrefix(rest, status)
			isWholeWord := offset > at+len("exit") && (after == "" || strings.ContainsAny(after[:1], " \t\r\n;)}'\""))
			if found && isWholeWord && !yield(offset) {
				return
			}
		}
	}
}

// codeOccurrences yields the offsets of a needle, except in lines that are comments.
func codeOccurrences(text, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !strings.Contains(text, needle) {
			return
		}
		end := 0
		for line := range strings.Lines(text) {
			end += len(line)
			for found := !isComment(line); found; {
				_, line, found = strings.Cut(line, needle)
				if found && !yield(end-len(line)-len(needle)) {
					return
				}
			}
		}
	}
}

func isComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return anyof.Prefix(line, "#", "//", "* ", "- ")
}

func firstExitTwo(texts program) *source.File {
	for _, text := range texts {
		for range exits(text.Text, "2") {
			return text
		}
	}
	return nil
}

func (c *commandHook) checkExitOne(texts, all program) {
	for _, text := range texts {
		var edits []source.Edit
		for at := range exits(text.Text, "1") {
			if announcesBlock(text.Text[:at]) {
				edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at + 1}, Text: "2"})
			}
		}
		if len(edits) == 0 || all.mayBlock() {
			continue
		}
		finding := c.reportIn(exitOne, text, "says that it blocks, but exits with 1")
		if text.Path != "" {
			finding.WithFix(script.EditScript(c.Site(c.pass.FS), "exit with 2", text, edits...))
		} else if c.line.HasShell() {
			finding.UnsafeFix("exit with 2", doc.Rewrite(c.File.Source, c.node, edits...)...)
		}
		return
	}
}

// announcesBlock reports whether the branch at the end of a text prints a refusal.
func announcesBlock(before string) bool {
	branch := lastBranch(before)
	return anyof.Substring(branch, "echo", "print", "console.", "stderr", ">&2") &&
		anyof.Substring(branch, "blocked", "blocking", "block:", "denied", "not allowed", "forbidden", "refus", "prohibited", "rejected") &&
		!anyof.Substring(branch, "non-blocking", "not block", "permission denied", "connection refused")
}

// lastBranch is the code, in lower case, that leads up to an exit: back to the start of its branch or to the exit before.
func lastBranch(before string) string {
	const reach, mostLines = 800, 10
	recent := strings.TrimRight(before[max(0, len(before)-reach):], "exit (")
	lines := strings.Split(strings.ToLower(recent[max(0, strings.LastIndex(recent, "exit")):]), "\n")
	lines = slices.DeleteFunc(lines, isComment)
	branch := ""
	for _, line := range slices.Backward(lines[max(0, len(lines)-mostLines):]) {
		first, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains([]string{"if", "elif", "else", "else:", "fi", "except", "}", "done", ";;"}, first) {
			// The names in a condition, such as BLOCKED, say nothing to the user.
			if anyof.Substring(line, "echo", "print", "console.") {
				branch = line + branch
			}
			break
		}
		branch = line + "\n" + branch
	}
	return branch
}

func (c *commandHook) checkOutput(texts, all program) {
	for _, text := range texts {
		fault := ""
		switch {
		case hasMember(text.Text, "hookSpecificOutput", "{") && !all.has("hookEventName"):
			fault = `prints "hookSpecificOutput" without "hookEventName"`
		case all.has("hookSpecificOutput"), c.Group.Event.Blocking == 0:
		case text.Path != "" && !c.Group.Event.IsAboutTools() && all.has("permissionDecision"): // it serves several events
		case hasMember(text.Text, "permissionDecision", "deny", "ask", "allow"):
			fault = `prints "permissionDecision" outside "hookSpecificOutput"`
		case hasMember(text.Text, "decision", "deny") && !all.has(`"block"`, `"block\"`, "'block'"):
			fault = `prints the decision "deny", which must be "block"`
		}
		if fault != "" && firstExitTwo(all) == nil {
			c.reportIn(OutputInvalid, text, fault)
			return
		}
	}
}

// hasMember reports whether code holds the key with a value that starts like one of these, in any kind of quotes.
func hasMember(text, key string, values ...string) bool {
	const quotes = " \t\\\"'"
	for at := range codeOccurrences(text, key) {
		rest, found := strings.CutPrefix(strings.TrimLeft(text[at+len(key):], quotes), ":")
		if found && at > 0 && strings.IndexByte(quotes+"{", text[at-1]) >= 0 && anyof.Prefix(strings.TrimLeft(rest, quotes), values...) {
			return true
		}
	}
	return false
}
