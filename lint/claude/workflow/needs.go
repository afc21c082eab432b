package workflow

import (
	"slices"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// Need is a call that a step's prompt depends on, and that none of the step's own rules allows.
// Nobody can approve it in a workflow, so it is refused.
type Need struct {
	Tool, Input string
	Span        source.Span
	// Implied marks the posting of a review, which the prompt does not spell out.
	Implied bool
}

// readNeeds looks at a step that runs on its prompt alone, and so has no rules of the action's own.
func (w *Workflow) readNeeds(step *doc.Node, rules []Rule) {
	with := step.Get("with")
	args, prompt := with.Get("claude_args").Str(), w.input(with.Get("prompt"))
	grantsOtherwise := with.Get("settings") != nil ||
		anyof.Substring(args, "--settings", "permission", "--agent", "Tools=", "-tools=") ||
		with.Get("allowed_tools") != nil
	if grantsOtherwise {
		return
	}
	var allowed []permission.Rule
	for _, rule := range rules {
		if rule.List == permission.Allow {
			allowed = append(allowed, permission.Parse(rule.Text, rule.List, w.target))
		}
	}
	// A skill brings grants of its own.
	if !strings.HasPrefix(strings.TrimSpace(prompt.text), "/") {
		for _, need := range namedCalls(prompt) {
			isSame := func(other Need) bool {
				return !other.Implied && other.Tool == need.Tool && other.Input == need.Input
			}
			if !slices.ContainsFunc(allowed, need.mayBeAllowedBy) && !slices.ContainsFunc(w.Needs, isSame) {
				w.Needs = append(w.Needs, need)
			}
		}
	}
	// A later step may publish the result, by the step's id.
	publishes := strings.Contains(w.file.Text, "steps."+step.Get("id").Str()+".outputs") ||
		with.Get("display_report") != nil
	if at := strings.Index(prompt.text, "/code-review"); at >= 0 && allowed == nil && !publishes {
		span := prompt.locate(source.SpanAt(at, len("/code-review")))
		w.Needs = append(w.Needs, Need{Tool: schema.InlineCommentTool, Span: span, Implied: true})
	}
}

// mayBeAllowedBy takes a rule for any use of the command, since the prompt seldom gives all the arguments.
func (n Need) mayBeAllowedBy(rule permission.Rule) bool {
	if !rule.Names(n.Tool) {
		return false
	}
	return rule.WholeTool() || rule.Command().Matches(n.Input+" 1") || strings.HasPrefix(rule.Content, n.Input)
}

// namedCalls finds the commands of gh that publish something, and the tools of the action's servers. A line with a
// negation may well forbid the call.
func namedCalls(prompt input) (needs []Need) {
	start := 0
	for line := range strings.Lines(prompt.text) {
		add := func(tool, input, written string) {
			span := source.SpanAt(start+strings.Index(line, written), len(written))
			needs = append(needs, Need{Tool: tool, Input: input, Span: prompt.locate(span)})
		}
		if !anyof.Substring(strings.ToLower(line), "not ", "never", "n't", "instead of") {
			for _, command := range schema.PublishingCommands {
				if strings.Contains(line, command) {
					add("Bash", command, command)
				}
			}
			if _, rest, found := strings.Cut(line, schema.ActionToolPrefix); found {
				name := schema.ActionToolPrefix + strings.TrimSuffix(rest, strings.TrimLeft(rest, ascii.Lower+"_"))
				if _, tool, _ := schema.SplitMCPTool(name); tool != "" {
					add(name, "", name)
				}
			}
		}
		start += len(line)
	}
	return needs
}

// IsAllowedBy reports whether a project's own rules, which a workflow's checkout brings along, may allow the call.
func (n Need) IsAllowedBy(rules []*permission.Rule) bool {
	return slices.ContainsFunc(rules, func(rule *permission.Rule) bool {
		return rule.List == permission.Allow && n.mayBeAllowedBy(*rule)
	})
}
