package live

import (
	"cmp"
	"fmt"

	"mcplint/lint"
	"mcplint/lint/source"
)

// Problem is something that went wrong while a server or a hook ran. Report turns it into a finding.
type Problem struct {
	Rule     *lint.Rule
	Severity lint.Severity
	// Message is a sentence without its subject, such as "exits with 1".
	Message string
	Effect  string
}

// NewProblem makes a problem with the rule's severity and effect.
func NewProblem(rule *lint.Rule, format string, args ...any) *Problem {
	return &Problem{Rule: rule, Severity: rule.Severity, Message: fmt.Sprintf(format, args...), Effect: rule.Effect}
}

func (p *Problem) Error() string { return p.Message }

// WithSeverity overrides the rule's severity.
func (p *Problem) WithSeverity(severity lint.Severity) *Problem {
	p.Severity = severity
	return p
}

// Costs overrides the rule's effect, unless effect is "".
func (p *Problem) Costs(effect string) *Problem {
	p.Effect = cmp.Or(effect, p.Effect)
	return p
}

// Report adds a finding whose message starts with subject, such as `server "notes"`.
func (p *Problem) Report(pass *lint.Pass, at source.Span, subject string) *lint.Finding {
	return pass.Report(p.Rule, at, "%s %s", subject, p.Message).As(p.Severity).Costs("%s", p.Effect)
}
