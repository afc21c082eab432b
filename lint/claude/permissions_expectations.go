package claude

import (
	"slices"

	"mcplint/lint/claude/permission"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// Expectations returns the entries of expect that apply to the project. When nested projects share one .mcplint.yaml,
// they apply to the outermost ones that have settings (or to the outermost, if none has), since a package deeper down
// may allow other things. With --config they apply to the outermost project and to all that have settings.
func (p *Project) Expectations() []config.Expectation {
	settings := p.Own.Config
	if len(settings.Expectations) == 0 || p.Own.Scope != schema.Project {
		return nil
	}
	sharesConfig := func(folder *Folder) bool { return folder.Config == settings }
	takesOver := func(folder *Folder) bool { return sharesConfig(folder) && folder.hasSettings() && !settings.Imposed }
	holds := !slices.ContainsFunc(p.Ancestors, takesOver)
	if !p.Own.hasSettings() {
		holds = !slices.ContainsFunc(p.Ancestors, sharesConfig) && !slices.ContainsFunc(p.Nested, takesOver)
	}
	if !holds {
		return nil
	}
	return settings.Expectations
}

func (f *Folder) hasSettings() bool { return f.First(discover.Settings) != nil }

// HookThatMayDecide finds a handler that could turn a call's outcome into the wanted one, or returns nil.
// No hook overrules a deny rule, and a PreToolUse hook's approval does not spare an ask rule's prompt.
func (p *Project) HookThatMayDecide(want permission.List, call *permission.Call, verdict permission.Verdict) *Handler {
	if verdict.Decision == permission.Deny {
		return nil
	}
	// In a plugin's own folder the expectations are about that plugin, and `mcplint test` runs its hooks.
	if own := sliceutil.Find(p.Plugins, func(plugin *Folder) bool { return plugin.Dir == p.Own.Dir }); own != nil {
		withPlugin := *p
		withPlugin.Sideloaded = append(slices.Clip(p.Sideloaded), own)
		p = &withPlugin
	}
	var handlers []SessionHandler
	if want != permission.Allow || verdict.Decision != permission.Ask {
		handlers = p.HandlersFor("PreToolUse", call.Tool, call.Satisfies)
	}
	if want != permission.Ask && !verdict.Runs() {
		handlers = append(handlers, p.HandlersFor("PermissionRequest", call.Tool, call.Satisfies)...)
	}
	for _, h := range handlers {
		if !h.InBackground() {
			return h.Handler
		}
	}
	return nil
}

// Bypass is another spelling of a denied command, which an allow rule approves.
type Bypass struct {
	Command string
	Rule    *PermissionRule
}

// FindBypass returns the first of the commands that an allow rule approves and no hook could stop, or nil.
func (p *Policy) FindBypass(commands []string) *Bypass {
	for _, command := range commands {
		// Comparing the text first avoids parsing most commands, which a Shortlist would not.
		mayAllow := func(rule *permission.Rule) bool {
			return rule.List == permission.Allow && rule.Tool == "Bash" &&
				(rule.WholeTool() || rule.Command().Matches(command))
		}
		if !slices.ContainsFunc(p.Rules, mayAllow) {
			continue
		}
		call, err := p.Call("Bash", command)
		if err != nil {
			continue
		}
		verdict := p.Decide(call)
		if verdict.Decision == permission.Allow && p.project.HookThatMayDecide(permission.Deny, call, verdict) == nil {
			return &Bypass{command, p.Entry(verdict.Rule)}
		}
	}
	return nil
}

// ExpectedDenials returns the rules that decide the calls which .mcplint.yaml expects to be denied.
func (p *Policy) ExpectedDenials() map[*PermissionRule]bool {
	rules := map[*PermissionRule]bool{}
	for _, expected := range p.project.Expectations() {
		if call, err := p.Call(expected.Tool, expected.Input); err == nil && expected.Want == permission.Deny.String() {
			rules[p.Entry(p.Decide(call).Rule)] = true
		}
	}
	return rules
}
