package permissions

import (
	"fmt"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/sliceutil"
)

// fault is what is wrong with one rule. It is a value so that a fix can be checked before it is offered.
type fault struct {
	rule     *lint.Rule
	severity lint.Severity
	message  string
	effect   string
	// corrected are the rules to write instead, if that is known; guess makes the fix unsafe in any list.
	corrected []string
	guess     bool
	// stays means that the faulty rule has its own use, so the correction goes beside it.
	stays bool
}

func newFault(rule *lint.Rule, format string, args ...any) *fault {
	return &fault{rule: rule, severity: rule.Severity, message: fmt.Sprintf(format, args...), effect: rule.Effect}
}

// faultIn is newFault for a message that starts with the text of the permission rule.
func faultIn(r *permission.Rule, rule *lint.Rule, format string, args ...any) *fault {
	return newFault(rule, "%s %s", doc.Quote(r.Text), fmt.Sprintf(format, args...))
}

func (f *fault) as(severity lint.Severity) *fault {
	f.severity = severity
	return f
}

func (f *fault) costs(effect string) *fault {
	f.effect = effect
	return f
}

// fixTo sets the rules that the faulty one clearly stands for.
func (f *fault) fixTo(rules ...string) *fault {
	f.corrected = rules
	return f
}

// guessFix is fixTo for rules that are only a guess.
func (f *fault) guessFix(rules ...string) *fault {
	f.corrected, f.guess = rules, true
	return f
}

// withContents writes a rule of the same tool for each content.
func withContents(r *permission.Rule, contents ...string) []string {
	return sliceutil.Map(contents, func(text string) string { return permission.Join(r.Name, strings.TrimSpace(text)) })
}
