package hookrun

import (
	"cmp"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/rules/expect"
	"mcplint/lint/source"
)

// maxTitleInMessage is how many characters of a call a message shows.
const maxTitleInMessage = 60

// Findings judges the outcomes, of which those of one project stand together.
func Findings(model *lint.Session, outcomes []*Outcome) *lint.Result {
	result := &lint.Result{}
	for len(outcomes) > 0 {
		session, end := outcomes[0].Session, 1
		for end < len(outcomes) && outcomes[end].Session == session {
			end++
		}
		checked := model.Check(session.Project, func(p *lint.Pass) { reportOutcomes(p, outcomes[:end]) })
		result.Findings = append(result.Findings, checked.Findings...)
		result.Err = checked.Err
		outcomes = outcomes[end:]
	}
	return result
}

// reportOutcomes reports a hook's fault with the first call that shows it.
func reportOutcomes(p *lint.Pass, outcomes []*Outcome) {
	type key struct {
		handler *claude.Handler
		rule    *lint.Rule
		effect  string
	}
	firstShown := map[key]*Outcome{}
	for _, o := range outcomes {
		title := doc.Shorten(o.Title(), maxTitleInMessage)
		for _, h := range o.hooks {
			for _, f := range h.faults() {
				k := key{h.Handler, f.rule, f.effect}
				if firstShown[k] = cmp.Or(firstShown[k], o); firstShown[k] == o {
					p.In(h.File).Report(f.rule, spanOf(h.Handler), "on %s the hook %s", title, f.message).
						As(cmp.Or(f.severity, f.rule.Severity)).Costs("%s", cmp.Or(f.effect, f.rule.Effect))
				}
			}
		}
		if o.Expected != nil && !o.isMet() {
			o.reportUnmet(p.In(claude.PlainFile(p.Root, p.Root.Config.Source)))
		}
	}
}

// spanOf is where a handler's faults are reported. An address is marked at its key, since its query may be secret.
func spanOf(handler *claude.Handler) source.Span {
	if url := handler.Field("url"); url != nil {
		return url.KeySpan
	}
	return cmp.Or(handler.Field("command"), handler.Field("type"), handler.Node).Span
}

func (o *Outcome) isMet() bool { return o.Final.Decision == permission.ParseList(o.Expected.Want) }

func (o *Outcome) reportUnmet(p *lint.Pass) {
	finding := expect.Report(p, *o.Expected, o.Final)
	if o.decider != nil {
		finding.See(o.decider.File, spanOf(o.decider.Handler), "this hook decides")
		return
	}
	if o.Final.Decision == permission.Deny {
		return
	}
	for _, h := range o.hooks {
		if canRun(h.Handler) {
			finding.See(h.File, spanOf(h.Handler), "this hook ran, and did not see to it")
		} else {
			finding.As(lint.Warning).See(h.File, spanOf(h.Handler), "this hook may see to it, but is untested")
		}
	}
}
