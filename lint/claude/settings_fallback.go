package claude

import (
	"cmp"
	"slices"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// A bad value does not drop a managed file. It costs the smallest part that Claude can do without, and where that
// part restricts something, Claude fails closed.

// indivisiblePart is what a managed file loses of the values around a bad one.
func (r settingsReader) indivisiblePart(node *doc.Node) *doc.Node {
	field := &schema.Settings
	for _, step := range pathTo(node) {
		if step.IsMember() {
			field = field.Child(step.Key, "")
		} else {
			field = field.Item
		}
		if !r.failsClosed(field) || !field.Divisible {
			return step
		}
	}
	return node
}

// failsClosed reports whether the target release treats a bad value as the row says. It accepts nil.
func (r settingsReader) failsClosed(field *schema.Field) bool {
	return field != nil && r.Target().Has(cmp.Or(field.FailsClosedSince, schema.ManagedFailsClosed))
}

// applyFallbacks puts the rows' fallbacks in the place of bad values, and withholds the grants beside
// a broken restriction.
func (r settingsReader) applyFallbacks() {
	r.Settings.standIns = map[*doc.Node]*doc.Node{}
	for _, problem := range r.Settings.Problems {
		part := problem.Part
		if part == nil || !problem.invalidates() && problem.Code != Refused {
			continue
		}
		if list := part.Parent; !part.IsMember() {
			r.withholdBeside(list)
			if len(r.Settings.Items(list)) > 0 {
				continue
			}
			part = list
		}
		r.withholdBeside(part)
		if standIn := r.fallBack(part); standIn != nil {
			problem.Part = part
			r.ignore(part, problem)
			if standIn.Is(schema.Boolean) && standIn.Text == part.Text {
				problem.Lost = schema.LosesNothing
			}
		}
	}
	for _, list := range [...]permission.List{permission.Deny, permission.Ask} {
		rules := r.Permissions.In(list)
		isKept := func(rule PermissionRule) bool { return !rule.Discarded(r.Target()) }
		if len(rules) > 0 && !slices.ContainsFunc(rules, isKept) {
			r.withholdBeside(rules[0].Node.Parent)
		}
	}
}

// fallBack gives a bad value the stand-in of its row, and returns that, or nil.
func (r settingsReader) fallBack(node *doc.Node) *doc.Node {
	field := r.FieldOf(node)
	if !r.failsClosed(field) || field.Fallback == "" {
		return nil
	}
	text := field.Fallback
	switch {
	case field.Type == schema.Boolean && (node.Str() == "true" || node.Str() == "false"):
		text = node.Text
	case text == "null", node.Is(schema.Null) && text != "[]", node.IsFalse() && text == `"disable"`:
		return nil
	}
	standIn := doc.ParseJSON(text).Root
	standIn.Key, standIn.KeySpan, standIn.Span, standIn.Parent = node.Key, node.KeySpan, node.Span, node.Parent
	r.Settings.standIns[node] = standIn
	return standIn
}

func (r settingsReader) withholdBeside(broken *doc.Node) {
	field := r.FieldOf(broken)
	if !r.failsClosed(field) || broken.Is(schema.Null) {
		return
	}
	for _, key := range field.Withholds {
		if grant := broken.Parent.Get(key); grant != nil {
			r.ignore(grant, r.problem(TurnedOff, broken, schema.LosesPolicy,
				"it is withheld while "+broken.Path()+" is not valid"))
			r.fallBack(grant)
		}
	}
}

// managedEffect is the Effect of a problem for which a managed file fails closed or loses a part, and else "".
func (p *Problem) managedEffect() string {
	if p.Part == nil || p.File.Scope != schema.Managed {
		return ""
	}
	name, field := p.Part.Path(), p.File.FieldOf(p.Part)
	switch standIn := p.File.Settings.standIns[p.Part]; {
	case standIn == nil && p.Lost != schema.LosesPolicy:
		return ""
	case standIn == nil:
		return "Claude Code ignores " + name + " in this managed file" + p.withheld()
	case p.Lost == schema.LosesNothing:
		return "in a managed file Claude Code reads it as " + standIn.Text + ", but any other file would be dropped"
	case standIn.Is(schema.Array):
		return "Claude Code fails closed and takes " + name + " for an empty list, so " + field.WhenEmpty
	case standIn.Is(schema.Object):
		return "Claude Code fails closed: it ignores " + name + ", and gives each switch in it the strictest value"
	}
	return "Claude Code fails closed and takes " + name + " for " + field.Fallback
}

// withheld names the grants that go with the problem's part, as the end of a sentence.
func (p *Problem) withheld() string {
	broken := p.Part
	if !broken.IsMember() {
		broken = broken.Parent
	}
	var keys []string
	for grant := range broken.Parent.Members() {
		if cause := p.File.Settings.ignored[grant]; cause != nil && cause.Code == TurnedOff && cause.Node == broken {
			keys = append(keys, grant.Key)
		}
	}
	if keys == nil {
		return ""
	}
	return ", and withholds " + strings.Join(keys, " and ") + " too"
}

// PluginsOnly says why only plugins and managed files may bring "hooks", "mcp", "skills" or "agents", or is nil.
func (p *Project) PluginsOnly(kind string) *Problem {
	if p.Managed == nil {
		return nil
	}
	strict := p.Setting("strictPluginOnlyCustomization")
	for _, value := range append(strict.Items(), strict.Winner()) {
		if value.Node.IsTrue() || value.Node.Str() == kind {
			return turnedOff(value, "strictPluginOnlyCustomization admits only plugins as a source of "+kind)
		}
	}
	return nil
}

// ServersBlockedByPolicy lists those that would start, or wait for approval, but for the managed files.
func (p *Project) ServersBlockedByPolicy() []SessionServer {
	if p.Managed == nil {
		return nil
	}
	unmanaged := *p
	unmanaged.Managed = nil
	works := map[*doc.Node]bool{}
	for _, server := range unmanaged.Servers() {
		works[server.Node] = works[server.Node] || server.State.Starts()
	}
	return slices.DeleteFunc(p.Servers(), func(server SessionServer) bool {
		return !works[server.Node] || server.State != ServerBlocked && server.State != ServerRejected
	})
}
