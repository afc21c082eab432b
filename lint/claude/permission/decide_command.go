package permission

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// lineJudge applies rules to the command of a call.
type lineJudge struct {
	*judge
	line  *commandLine
	parts []Part
	// whyPrompts says why no rule for a command approves the line, and whyAlways why not even one for the whole
	// tool does.
	whyPrompts, whyAlways string
	// folderChanges counts the changes of folder, and judged the commands that are not passed over.
	folderChanges, judged int
}

func (j *judge) byCommand() Verdict {
	l := &lineJudge{judge: j, line: j.commandLine()}
	dir := slashed(j.Folders.Work)
	for _, c := range l.line.commands {
		accesses := c.accesses(dir, &j.Folders)
		moves := c.Name() == "cd" && len(accesses) == 1
		if moves && accesses[0].path == dir && len(l.line.commands) > 1 {
			const why = "it stays in the same folder, so it is passed over"
			l.parts = append(l.parts, Part{c.text(), Verdict{Decision: None, Free: true, Why: why}})
			continue
		}
		l.judged++
		l.parts = append(l.parts, Part{c.redirected(), l.judgeCommand(c, accesses)})
		if moves {
			dir = accesses[0].path
			l.folderChanges++
		}
	}
	verdict := l.judgeLine()
	verdict.Parts = l.parts
	return verdict
}

func (l *lineJudge) onCommand(list List, matches func(CommandPattern) bool) *Rule {
	return l.specific(list, l.commandTool(), func(r *Rule) bool { return matches(r.Command()) })
}

// stoppingRule finds the deny or ask rule that matches a command.
func (l *lineJudge) stoppingRule(list List, c *command) *Rule {
	spellings := c.denialSpellings(l.target)
	return l.onCommand(list, func(p CommandPattern) bool { return p.matchesAny(spellings) })
}

func (l *lineJudge) judgeCommand(c *command, accesses []access) Verdict {
	nested := c.Substituted || l.line.constructs&shell.Subshell != 0
	if rule := l.stoppingRule(Deny, c); rule != nil && (!nested || l.target.Has(schema.DenyInSubstitutions)) {
		return decidedBy(rule)
	}
	if denial := l.deniedFile(accesses); denial.Rule != nil {
		return denial
	}
	if rule := l.deniedInScript(c); rule != nil {
		return Verdict{Decision: Ask, Rule: rule, Why: "a denied removal inside a shell's script forces a prompt"}
	}
	opening, whyPrompts := l.checkFiles(c, accesses)
	l.whyPrompts = cmp.Or(l.whyPrompts, whyPrompts)
	if rule := l.stoppingRule(Ask, c); rule != nil {
		return decidedBy(rule)
	}
	if whyPrompts != "" {
		return undecided(whyPrompts)
	}
	return l.approval(c, opening)
}

// approval looks for the allow rule of a command. opening is the path rule that its files needed, if any.
func (l *lineJudge) approval(c *command, opening *Rule) Verdict {
	spellings, opaque := c.approvalSpellings(), c.core().isOpaque()
	if l.line.piped {
		spellings = append(spellings, c.redirected())
	}
	rule := l.onCommand(Allow, func(p CommandPattern) bool {
		return (!opaque || p.Form == Exact) && approves(p, spellings)
	})
	switch {
	case rule != nil:
		return decidedBy(rule)
	case opaque:
		return undecided("it can run or remove other things, so only a rule without a wildcard allows it")
	case l.Mode == acceptEdits && c.onlyEdits():
		return acceptedEdit()
	case !c.onlyReads() || l.commandTool() != "Bash":
		return decidedBy(nil)
	case opening != nil:
		return decidedBy(opening)
	}
	return Verdict{Decision: None, Free: true, Why: "it only reads, which needs no rule"}
}

func (l *lineJudge) deniedFile(accesses []access) Verdict {
	for _, a := range accesses {
		var rule *Rule
		if a.reads {
			rule = l.onPath(Deny, "Read", a.path)
		}
		if a.writes && rule == nil && !a.isPattern() {
			rule = l.onPath(Deny, "Edit", cmp.Or(a.copy, a.path))
		}
		if rule != nil && l.line.clarity == plain {
			return Verdict{Decision: Deny, Rule: rule, Why: "it uses " + a.written}
		}
	}
	return decidedBy(nil)
}

// deniedInScript finds the deny rule of an rm or rmdir. Any other command passes unseen in a script.
func (l *lineJudge) deniedInScript(c *command) *Rule {
	if c.Inner == nil || !l.target.Has(schema.DenyInShellScripts) {
		return nil
	}
	for script := range c.Inner.Lines() {
		for _, inner := range newLine(script, &l.Folders).commands {
			rule := l.stoppingRule(Deny, inner)
			if rule != nil && (inner.core().Program() == "rm" || inner.core().Program() == "rmdir") {
				return rule
			}
		}
	}
	return nil
}

// checkFiles says why a command's files need a prompt, or else which path rule spares it that.
func (l *lineJudge) checkFiles(c *command, accesses []access) (opening *Rule, whyPrompts string) {
	core := c.core()
	if core.Name() == "git" && l.folderChanges > 0 {
		return nil, "git runs after a change of folder"
	}
	for _, a := range accesses {
		if why := l.whyAlwaysPrompts(core, a); why != "" {
			l.whyAlways = cmp.Or(l.whyAlways, why)
			return nil, why
		}
		rule, why := l.checkFile(core, a)
		opening, whyPrompts = cmp.Or(opening, rule), cmp.Or(whyPrompts, why)
	}
	return opening, whyPrompts
}

func (l *lineJudge) whyAlwaysPrompts(c *command, a access) string {
	work := slashed(l.Folders.Work)
	_, holdsWork := below(a.path, work)
	switch part := l.Folders.protectedPart(a.path); {
	case a.writes && part != "":
		return whyProtected(part)
	case c.Name() == "rm" && !a.redirection && (holdsWork || a.path == work) && !a.isPattern():
		return "it removes the working folder"
	}
	return ""
}

func (l *lineJudge) checkFile(c *command, a access) (opening *Rule, whyPrompts string) {
	tool := "Read"
	if a.writes {
		tool = "Edit"
	}
	switch {
	case a.writes && a.isPattern():
		return nil, "it changes files by a wildcard"
	case strings.Contains(a.written, "$") && l.line.clarity == plain:
		return nil, "even in quotes, a $ in a path needs a prompt"
	case a.backtracks():
		return nil, a.written + " could lead anywhere through a link"
	case a.writes && l.folderChanges > 0:
		return nil, "it writes after a change of folder"
	case (c.Name() == "cp" || c.Name() == "mv") && hasOption(c.arguments(), "-"):
		return nil, c.Name() + " with options always needs a prompt"
	case l.Folders.holds(a.path) && (!a.writes || !a.redirection || l.Mode == acceptEdits):
		return nil, ""
	}
	opening = l.allowingPathRule(tool, a.path)
	if opening == nil {
		whyPrompts = "no " + tool + " rule allows " + a.written
	}
	return opening, whyPrompts
}

func (l *lineJudge) part(decision List) (Verdict, bool) {
	for _, part := range l.parts {
		if part.Decision == decision {
			return part.Verdict, true
		}
	}
	return Verdict{}, false
}

func (l *lineJudge) partsRun() bool {
	return len(l.parts) > 0 && !slices.ContainsFunc(l.parts, func(part Part) bool { return !part.Runs() })
}

// stoppingLineRule tries deny or ask rules on the line as a whole. A wildcard counts only where the line
// is not plain, or is a pipeline that the rules for its parts do not already let through.
func (l *lineJudge) stoppingLineRule(list List) *Rule {
	spellings := l.line.spellings(func(c *command) []string { return c.denialSpellings(l.target) })
	wild := l.line.clarity != plain || l.line.piped && !l.partsRun() && l.target.Has(schema.DenyWholeLine)
	exact := wild || list == Deny || len(l.parts) == 1
	written := append(slices.Clip(spellings), l.line.Text)
	return l.onCommand(list, func(p CommandPattern) bool {
		return exact && p.matchesLine(written) || wild && p.matchesAny(spellings)
	})
}

// allowingLineRule finds the rule that spells out the whole line. A plain pipeline is judged only by its parts.
func (l *lineJudge) allowingLineRule() *Rule {
	if l.line.clarity == plain && (l.line.piped || l.whyLinePrompts() != "") {
		return nil
	}
	spellings := append(l.line.spellings(func(c *command) []string { return []string{c.text()} }), l.line.Text)
	return l.onCommand(Allow, func(p CommandPattern) bool { return p.matchesLine(spellings) })
}

// whyLinePrompts says why no rule for a command approves the line.
func (l *lineJudge) whyLinePrompts() string {
	switch {
	case l.line.constructs&shell.Subshell != 0:
		return "it holds a group in parentheses"
	case l.line.constructs&shell.Background != 0:
		return "it keeps running in the background"
	case l.line.hidesComment:
		return "a line of its quoted text starts with #"
	case l.folderChanges > 1:
		return "it changes folder more than once"
	}
	return l.whyPrompts
}

func (l *lineJudge) judgeLine() Verdict {
	if denial, found := l.part(Deny); found {
		return denial
	}
	if rule := cmp.Or(l.stoppingLineRule(Deny), l.stoppingLineRule(Ask)); rule != nil {
		return decidedBy(rule)
	}
	question, asks := l.part(Ask)
	if rule := l.allowingLineRule(); rule != nil && (!asks || len(l.parts) > 1 && l.line.clarity == plain) {
		return decidedBy(rule)
	}
	switch whole := l.wholeTool(Allow, l.Tool); {
	case asks:
		return question
	case l.whyAlways != "" && l.line.clarity == plain:
		return undecided(l.whyAlways)
	case whole != nil:
		for i := range l.parts {
			l.parts[i].Verdict = decidedBy(whole)
		}
		return decidedBy(whole)
	}
	return l.sumOfParts()
}

func (l *lineJudge) sumOfParts() Verdict {
	const wildcardsFail = ", so no rule with a wildcard allows the line"
	assigns := slices.ContainsFunc(l.line.commands, func(c *command) bool { return len(c.Words) == 0 })
	switch approval, found := l.part(Allow); {
	case l.line.clarity != plain:
		return undecided(l.line.whyUnclear + wildcardsFail)
	case assigns, l.line.constructs&shell.Loop != 0:
		return undecided("it sets a variable" + wildcardsFail)
	case l.whyLinePrompts() != "":
		return undecided(l.whyLinePrompts())
	case l.judged > 1 && slices.ContainsFunc(l.line.commands, func(c *command) bool { return c.core().isOpaque() }):
		return undecided("one part can run or remove other things, so only a rule that spells out " +
			"the whole line allows it")
	case len(l.parts) == 1:
		return l.parts[0].Verdict
	case !l.partsRun():
		return undecided("not every part is allowed")
	case found:
		return approval
	}
	return l.parts[0].Verdict
}
