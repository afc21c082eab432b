package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/matcher"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

const neverFires = "the group's hooks never run, and Claude Code does not say so"

var invalidRegex = &lint.Rule{
	Name:     "hook-matcher-invalid-regex",
	Severity: lint.Error,
	Summary:  "a matcher is no valid JavaScript regular expression",
	Effect:   neverFires,
	Detail: "A matcher with anything but letters, digits, `_`, `-`, `|`, commas and spaces is a regular expression, not a glob. " +
		"Only a lone `*` is special.",
	Evidence: lint.Observed,
	Fix:      "Writes `*` for `**` and the tool's name for `Bash(*)`, and moves a permission rule to `if`.",
	Bad:      withMatcher + `"**"` + endMatcher,
	Good:     withMatcher + `"*"` + endMatcher,
}

var matcherValue = &lint.Rule{
	Name:     "hook-matcher-value",
	Severity: lint.Error,
	Summary:  "a matcher names none of its event's values",
	Effect:   neverFires,
	Detail:   "It is a warning where the set of values is open, as for Notification, and where another item of the list matches.",
	Evidence: lint.Observed,
	Fix:      "Writes the nearest value.",
	Bad:      settingsFile + `{"hooks": {"SessionStart": [{"matcher": "Startup"` + endMatcher,
	Good:     settingsFile + `{"hooks": {"SessionStart": [{"matcher": "startup"` + endMatcher,
}

var matcherSeparator = &lint.Rule{
	Name:     "hook-matcher-separator",
	Severity: lint.Error,
	Summary:  "a list has commas or spaces where only | separates",
	Effect:   "the commas and spaces are taken as part of the names, so those never match",
	Detail:   "That holds for every event before 2.1.191, and for FileChanged and StopFailure in all releases.",
	Evidence: "observed on 2.1.150; documented for the two events",
	Fix:      "Joins the names with `|`.",
	Bad:      settingsFile + `{"hooks": {"StopFailure": [{"matcher": "rate_limit, overloaded"` + endMatcher,
	Good:     settingsFile + `{"hooks": {"StopFailure": [{"matcher": "rate_limit|overloaded"` + endMatcher,
}

var matcherIgnored = &lint.Rule{
	Name:     "hook-matcher-ignored",
	Severity: lint.Warning,
	Summary:  "a matcher stands on an event that has none",
	Effect:   "Claude Code ignores the matcher; the hooks run every time",
	Detail:   "`\"\"`, `*` and `.*` are fine there.",
	Evidence: lint.Observed,
	Bad:      settingsFile + `{"hooks": {"UserPromptSubmit": [{"matcher": "deploy"` + endMatcher,
	Good:     settingsFile + `{"hooks": {"UserPromptSubmit": [{"matcher": ""` + endMatcher,
	Tag:      lint.Unneeded,
}

var watchPattern = &lint.Rule{
	Name:     "hook-file-watch-pattern",
	Severity: lint.Warning,
	Summary:  "a FileChanged matcher has only patterns",
	Effect:   "Claude Code watches a file of that literal name, so the hook does not run for the files that were meant",
	Detail:   "The matcher is split at `|`, and each part is the name of a file to watch.",
	Evidence: "documented",
	Bad:      settingsFile + `{"hooks": {"FileChanged": [{"matcher": "^\\.env"` + endMatcher,
	Good:     settingsFile + `{"hooks": {"FileChanged": [{"matcher": ".env|.envrc"` + endMatcher,
}

// checkMatcher reports whether nothing is wrong with the group's matcher.
func checkMatcher(p *lint.Pass, group *claude.HookGroup) (sound bool) {
	m := &group.Matcher
	event := group.Event
	node := group.Node.Get("matcher")
	switch {
	case m.Kind == matcher.All, m.Text == ".*":
		return true
	case event.Subject == "":
		p.Report(matcherIgnored, node.Span, "%s has no matchers, so %s filters nothing", event.Name, doc.Quote(m.Text))
	case event.Name == "FileChanged" && !slices.ContainsFunc(strings.Split(m.Text, "|"), isFileName):
		p.Report(watchPattern, node.Span, "FileChanged takes the names of files, not the pattern %s", doc.Quote(m.Text))
	case m.Kind == matcher.Pattern && needsBars(m.Text, event):
		reportSeparator(p, node, event)
	case m.Err() != nil:
		mendMatcher(p, p.Report(invalidRegex, node.Span, "%s is no valid regular expression: %v", doc.Quote(m.Text), m.Err()), group)
	case event.IsAboutTools():
		return checkTools(p, group)
	case event.Values != nil:
		checkValues(p, group)
	}
	return false
}

func isFileName(text string) bool { return !strings.ContainsAny(text, `*^\$`) }

// needsBars reports whether a pattern is a list that the event, or an old release, does not read as one.
func needsBars(text string, event *schema.Event) bool {
	if event.Name == "FileChanged" {
		return isFileName(text) && anyof.Substring(text, ",", " |", "| ")
	}
	return matcher.IsList(text, &schema.Event{}, &schema.Target{}) && anyof.Substring(text, ",", " |", "| ")
}

func reportSeparator(p *lint.Pass, node *doc.Node, event *schema.Event) {
	where := "before Claude Code " + schema.MatcherCommas.String()
	if event.BarsOnly {
		where = "on " + event.Name
	}
	joined := joinItems(matcher.Names(node.Text))
	p.Report(matcherSeparator, node.Span, "%s only a bare | separates the names in %s", where, doc.Quote(node.Text)).
		UnsafeFix("write "+doc.Quote(joined), doc.SetString(node, joined))
}

func joinItems(items []matcher.Item) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.Text
	}
	return strings.Join(texts, "|")
}

func checkValues(p *lint.Pass, group *claude.HookGroup) {
	m := &group.Matcher
	event := group.Event
	node := group.Node.Get("matcher")
	values := event.ValuesFor(p.Target)
	fires := slices.ContainsFunc(values, m.Matches)
	var wrong []matcher.Item
	var edits []source.Edit
	for _, item := range m.Items {
		meant := nearestValue(item.Text, values)
		if slices.Contains(values, item.Text) || fires && event.Open && meant == "" {
			continue
		}
		wrong = append(wrong, item)
		if meant != "" {
			edits = append(edits, source.Edit{Span: item.Span, Text: meant})
		}
	}
	if fires && len(wrong) == 0 || m.Undecided() {
		return
	}
	culprit := m.Text
	if len(wrong) > 0 {
		culprit = joinItems(wrong)
	}
	finding := p.Report(matcherValue, node.Span, "%s matches no %s of %s, which is %s",
		doc.Quote(culprit), event.Subject, event.Name, phrase.OneOf(values))
	if len(edits) == len(wrong) {
		finding.UnsafeFix("write "+doc.Quote(source.Apply(m.Text, edits)), doc.Rewrite(p.File.Source, node, edits...)...)
	}
	if fires {
		finding.As(lint.Warning).Costs(partlyFires)
	} else if event.Open {
		finding.As(lint.Warning).Costs("unless a release after %s has such a value, the group's hooks never run", schema.Latest)
	}
}

// nearestValue also completes a value's first word, such as "start" or "idle".
func nearestValue(text string, values []string) string {
	if meant := near.Miss(text, values); meant != "" {
		return meant
	}
	completions := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !strings.HasPrefix(value, text) })
	if len(completions) != 1 {
		return ""
	}
	return completions[0]
}

// mendMatcher offers what a matcher that is written in another notation stands for.
func mendMatcher(p *lint.Pass, finding *lint.Finding, group *claude.HookGroup) {
	node := group.Node.Get("matcher")
	text := strings.TrimSpace(node.Text)
	if strings.Trim(text, "*/") == "" && strings.Contains(text, "*") || slices.Contains(strings.Split(text, "|"), "*") {
		finding.UnsafeFix(`write "*"`, doc.SetString(node, "*"))
	} else if !group.Event.IsAboutTools() {
		return
	} else if tools := toolsMeant(text); tools != "" {
		finding.UnsafeFix("write "+doc.Quote(tools), doc.SetString(node, tools))
	} else {
		finding.UnsafeFix(`move the rule to "if"`, moveToCondition(p, group)...)
	}
}

// toolsMeant joins the tools of a text that holds nothing else but foreign punctuation, or returns "".
func toolsMeant(text string) string {
	plain := strings.NewReplacer("(?i)", "", "(*)", "", `\|`, "|").Replace(text)
	names := strings.FieldsFunc(plain, func(c rune) bool { return strings.ContainsRune(" \t\n|,;/[]\"'", c) })
	for i, name := range names {
		name = strings.Trim(name, "*")
		if !schema.FindTool(name).Exists() {
			name = toolInOtherCase(name)
			if name == "" {
				return ""
			}
		}
		names[i] = name
	}
	return strings.Join(names, "|")
}

// moveToCondition turns a matcher that is one permission rule into the tool's name and an "if" in each handler.
func moveToCondition(p *lint.Pass, group *claude.HookGroup) []source.Edit {
	node := group.Node.Get("matcher")
	tool := matcher.LeadingName(node.Text)
	if !strings.HasPrefix(node.Text, tool+"(") || strings.Contains(node.Text, ".*") || !schema.FindTool(tool).Exists() ||
		judgeCondition(p, node.Text).fault != "" || !p.Target.Has(schema.HookHandler.Child("if", "").Since) {
		return nil
	}
	edits := []source.Edit{doc.SetString(node, tool)}
	for _, handler := range group.Handlers {
		if !handler.Node.Is(schema.Object) || handler.Node.Get("if") != nil {
			return nil
		}
		edits = append(edits, doc.Append(p.File.Source, handler.Node, "if", doc.String(node.Text)))
	}
	return edits
}
