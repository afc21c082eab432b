package hooks

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/shape"
	"mcplint/lint/source"
	"mcplint/schema"
)

const lossDetail = "On PreToolUse, PermissionRequest and PreSkillShellCommand the fault costs the whole settings file, plugin or " +
	"agent, and a skill all its hooks and grants. On other events it costs only the entry, except before 2.1.257. " +
	"A fix is safe only where the fault costs the file, since otherwise it makes a hook run."

var matcherType = &lint.Rule{
	Name:     "hook-matcher-type",
	Severity: lint.Error,
	Summary:  "a matcher is not a string",
	Effect:   "Claude Code ignores the group, or drops the file",
	Detail:   lossDetail,
	Evidence: lint.ObservedAcrossReleases,
	Fix:      "Joins a list with `|`, and removes `null`. Taking the names out of an object is unsafe.",
	Bad:      withMatcher + `["Edit", "Write"]` + endMatcher,
	Good:     withMatcher + `"Edit|Write"` + endMatcher,
}

var fieldInvalid = &lint.Rule{
	Name:     "hook-field-invalid",
	Severity: lint.Error,
	Summary:  "a handler lacks a required field, or has one with a bad value",
	Effect:   "Claude Code ignores the handler, or drops the file",
	Detail:   "A `url` must be absolute as it is written. " + lossDetail,
	Evidence: lint.Observed,
	Fix:      "Writes the `type` that the other fields imply, and takes the quotes off numbers and booleans.",
	Bad:      withCommand + `"make lint", "timeout": "30"` + endCommand,
	Good:     withCommand + `"make lint", "timeout": 30` + endCommand,
}

var fieldUnknown = &lint.Rule{
	Name:     "hook-field-unknown",
	Severity: lint.Warning,
	Summary:  "a group or a handler has a key that Claude Code does not read there",
	Effect:   "Claude Code ignores the key without a message, and the hook runs as if it were not there",
	Detail: "There is no `enabled`, `cwd` or `env`. Comment keys and labels such as `description` and `name` are `info`, " +
		"as is `continueOnError: true`, which asks for what happens anyway.",
	Evidence: lint.Observed,
	Fix:      "Moves a handler's key, such as `if` or `timeout`, from the group into its handlers.",
	Bad:      settingsFile + `{"hooks": {"Stop": [{"timeout": 30, "hooks": [` + lintHandler + "]}]}}\n",
	Good:     settingsFile + `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make lint", "timeout": 30}]}]}}` + "\n",
}

var typeUnsupported = &lint.Rule{
	Name:     "hook-type-unsupported",
	Severity: lint.Error,
	Summary:  "an event cannot run a handler of this type",
	Effect:   "the handler never runs, and Claude Code reports an error each time the event fires",
	Detail:   "An `mcp_tool` handler on SessionStart is a warning: it is documented, but at start-up no server is connected yet.",
	Evidence: lint.Observed + "; documented for the other events",
	Bad:      settingsFile + `{"hooks": {"SessionStart": [{"hooks": [{"type": "prompt", "prompt": "Greet the user."}]}]}}` + "\n",
	Good:     settingsFile + `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo Greet the user."}]}]}}` + "\n",
}

func reportFaults(p *lint.Pass, faults []claude.HookFault) {
	for _, fault := range faults {
		switch fault.Problem {
		case claude.HookShape:
			finding := reportShape(p, fault.Fault)
			costs(finding, fault)
			// The retry of front matter turns an empty map into text.
			if fault.Node == p.File.Tree.Get("hooks") && fault.Node.Str() == "{}" && p.File.Skill != nil && p.File.Grants() == nil {
				finding.As(lint.Info).Costs("nothing is lost, as it holds no hook")
			}
		case claude.HookField:
			reportField(p, fault)
		case claude.HookEventUnknown:
			reportEvent(p, fault)
		case claude.HookMisplaced:
			costs(reportMisplaced(p, fault.Node), fault)
		case claude.HookWrapperMissing:
			costs(reportWrapper(p), fault)
		case claude.HookTypeUnsupported:
			finding := p.Report(typeUnsupported, fault.Node.Span, "%s cannot run a handler of type %q", fault.Event.Name, fault.Node.Text)
			if fault.Node.Text == schema.HTTPHandler {
				finding.Costs("Claude Code skips the handler without a message")
			}
		case claude.HookIfWithoutTool:
			p.Report(ifNeverMatches, fault.Node.Whole(), `%s has no tool call that "if" could match`, fault.Event.Name)
		}
	}
}

// mendsSafely reports whether a fault's fix can be safe. Any other fix makes a hook run, or changes one that does.
func mendsSafely(file *claude.File, fault claude.HookFault) bool {
	dropsFile := file.Dropped != "" && fault.Lost >= claude.LosesHooks
	switch fault.Problem {
	case claude.HookShape:
		return dropsFile || isEmpty(fault.Node)
	case claude.HookField:
		return dropsFile
	case claude.HookWrapperMissing:
		return isEmpty(fault.Node)
	}
	return false
}

// costs says how much goes with a fault.
func costs(finding *lint.Finding, fault claude.HookFault) {
	file := finding.File
	if finding.Fix != nil && !mendsSafely(file, fault) {
		finding.Fix.Safe = false
	}
	switch lost := fault.Lost; {
	case lost == claude.LosesField:
	case lost == claude.LosesHandler:
		finding.Costs("Claude Code ignores this handler")
	case lost == claude.LosesGroup:
		finding.Costs("Claude Code ignores this group of hooks")
	case lost == claude.LosesEvent:
		finding.Costs("Claude Code ignores this key; the hooks in it never run")
	case lost == claude.LosesHooks:
		finding.Costs("Claude Code loads none of this file's hooks")
	case file.Kind&(discover.Skill|discover.Command) != 0:
		finding.Costs("the skill still runs, but without any of its hooks and without the grants of allowed-tools")
	case file.Kind == discover.Marketplace:
		finding.Costs("Claude Code does not load this entry's plugin")
	default:
		finding.DropsFile()
	}
}

func reportField(p *lint.Pass, fault claude.HookFault) {
	node, field := fault.Node, fault.Field
	var finding *lint.Finding
	switch {
	case fault.Kind == claude.UnknownKey:
		finding = reportUnknownKey(p, fault.Fault)
	case fault.Kind == claude.TooNew && node.Key == "type":
		finding = p.Report(fieldInvalid, node.Span, "handlers of type %q need Claude Code %s, but the target is %s",
			node.Text, field.Since, p.Target.Version())
	case fault.Kind == claude.TooNew:
		finding = shape.Report(p, fieldUnknown, fault.Fault)
	case fault.Kind == claude.WrongType && field.Role == schema.RoleMatcher:
		finding = reportMatcherType(p, node)
	case fault.Kind == claude.BadValue && field.Name == "url":
		finding = p.Report(fieldInvalid, node.Span, "url must be an absolute URL as it is written, not %s", doc.Quote(node.Text))
	case fault.Kind == claude.MissingKey:
		finding = p.Report(fieldInvalid, node.Head(), "the handler has no %q", field.Name)
		if implied := impliedType(node); field.Name == "type" && implied != "" {
			finding.EditFix(`add "type": "`+implied+`"`, implied != schema.PromptHandler,
				doc.Prepend(p.File.Source, node, "type", doc.String(implied)))
		}
	case fault.Kind == claude.BadValue && field.Name == "type":
		finding = shape.Report(p, fieldInvalid, fault.Fault)
		if implied := impliedType(node.Parent); finding.Fix == nil && implied != "" {
			finding.UnsafeFix("write "+doc.Quote(implied), doc.SetString(node, implied))
		}
	default:
		finding = shape.Report(p, fieldInvalid, fault.Fault)
	}
	costs(finding, fault)
}

// impliedType is the type of handler whose required field the object has, or "".
func impliedType(node *doc.Node) string {
	for _, variant := range schema.HookHandler.Variants {
		if node.Get(variant.Fields[0].Name) != nil {
			return variant.Tags[0]
		}
	}
	return ""
}

func reportMatcherType(p *lint.Pass, node *doc.Node) *lint.Finding {
	finding := p.Report(matcherType, node.Span, "matcher must be a string, not %s", node.Describe())
	names := node
	if node.Is(schema.Object) && len(node.Children) == 1 && strings.HasPrefix(node.Children[0].Key, "tool") {
		names = node.Children[0]
	}
	texts := doc.Texts(names.Strings())
	switch joined := strings.Join(texts, "|"); {
	case node.Is(schema.Null):
		finding.SafeFix("remove it", doc.Remove(p.File.Source, node))
	case len(node.Children) == 0 && node.Is(schema.Array|schema.Object):
		finding.UnsafeFix("remove it", doc.Remove(p.File.Source, node))
	case len(texts) > 0 && len(texts) >= len(names.Children):
		if slices.Contains(texts, "*") {
			joined = "*"
		}
		finding.EditFix("write "+doc.Quote(joined), names == node, composer{p.File.Source}.replace(node, doc.String(joined))...)
	}
	return finding
}

func reportUnknownKey(p *lint.Pass, fault claude.Fault) *lint.Finding {
	node := fault.Node
	switch {
	case isLabel(node.Key), node.Key == "continueOnError" && node.IsTrue():
		return shape.Report(p, fieldUnknown, fault).As(lint.Info)
	case node.Key == "matcher":
		return p.Report(fieldUnknown, node.KeySpan, `"matcher" belongs in the group, not in a handler`)
	case fault.Field != &schema.HookGroup || schema.HookHandler.Child(node.Key, schema.CommandHandler) == nil:
		return shape.Report(p, fieldUnknown, fault)
	}
	return p.Report(fieldUnknown, node.KeySpan, "%q belongs in a handler, not in the group", node.Key).
		UnsafeFix("move it into the handlers", moveIntoHandlers(p, node)...)
}

// isLabel reports whether a key is meant for the reader.
func isLabel(key string) bool {
	labels := []string{"description", "name", "id", "comment", "comments", "note", "notes", "title", "label", "#"}
	return schema.IsCommentKey(key) || slices.Contains(labels, strings.ToLower(key))
}

// moveIntoHandlers gives no edits unless each handler can take the value, or has it already.
func moveIntoHandlers(p *lint.Pass, node *doc.Node) []source.Edit {
	file, handlers := p.File.Source, node.Parent.Get("hooks").Items()
	if len(handlers) == 0 {
		return nil
	}
	edits := []source.Edit{doc.Remove(file, node)}
	for _, handler := range handlers {
		field := schema.HookHandler.Child(node.Key, handler.Get("type").Str())
		switch own := handler.Get(node.Key); {
		case doc.Equal(own, node):
		case own != nil, field == nil, field.Required, !handler.Is(schema.Object), len(p.File.Validate(node, field)) > 0:
			return nil
		default:
			edits = append(edits, doc.Append(file, handler, node.Key, composer{file}.value(node)))
		}
	}
	return edits
}
