package permissions

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
)

// DeadGrant is an entry of a skill's allowed-tools that misses the calls that it is meant for.
type DeadGrant struct {
	// Index is its place among the entries.
	Index int
	// Rule is the one that reports the same fault in settings.
	Rule    *lint.Rule
	Message string
	// Meant are the entries to write instead, if they are known.
	Meant []string
}

// DeadGrants judges the entries of allowed-tools as those of an allow list.
func DeadGrants(p *lint.Pass, grants []string) []DeadGrant {
	l := &list{Pass: p, kind: permission.Allow, entries: make([]claude.PermissionRule, len(grants)), check: (*list).grantFault}
	for i, text := range grants {
		l.entries[i].Rule = permission.Parse(text, l.kind, p.Target)
	}
	var dead []DeadGrant
	for i := range l.entries {
		if f := l.diagnose(&l.entries[i].Rule); f != nil {
			meant, _, _ := l.settle(f, maxMends)
			dead = append(dead, DeadGrant{i, f.rule, f.message, meant})
		}
	}
	return dead
}

// grantFault leaves out what is only unwise or may be new, and what settings refuse but a skill takes.
func (l *list) grantFault(r *permission.Rule) *fault {
	switch {
	case r.Text == "*":
		return found(allowGlob, "%s names no tool", doc.Quote(r.Text))
	case r.Skip == permission.EmptyContent, r.Skip == permission.MCPContent && r.WholeTool(),
		r.Skip == permission.Unbalanced, r.Skip == permission.InnerColonStar:
		return nil
	case r.Tool == "Bash" && isCommandList(r, ", "):
		return commandListFault(r)
	}
	f := l.deadFault(r)
	if f == nil || f.severity != lint.Error || f.rule == pathSyntax && strings.Contains(r.Content, "${CLAUDE_") {
		return nil
	}
	return f
}
