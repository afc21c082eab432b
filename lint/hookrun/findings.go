package hookrun

import (
	"cmp"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/rules/expect"
)

// titleLimit is how many characters of a call a message shows.
const titleLimit = 60

// Findings judges the outcomes, of which those of one project stand together.
func Findings(model *lint.Session, outcomes []*Outcome) *lint.Result {
	result := &lint.Result{}
	for len(outcomes) > 0 {
		session, end := outcomes[0].Session, 1
		for end < len(outcomes) && outcomes[end].Session == session {
			end++
		}
		checked := model.Check(session.Project, func(p *lint.Pass) { reportOutcomes(p, outcomes[:end]) })
		result.Findings, result.Err, outcomes = append(result.Findings, checked.Findings...), checked.Err, outcomes[end:]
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
		title := doc.Shorten(o.Title(), titleLimit)
		for _, h := range o.hooks {
			for _, f := range h.faults() {
				k := key{h.Handler, f.rule, f.effect}
				if firstShown[k] = cmp.Or(firstShown[k], o); firstShown[k] == o {
					p.In(h.File).Report(f.rule, h.place().Span, "on %s the hook %s", title, f.message).
						As(cmp.Or(f.severity, f.rule.Severity)).Costs("%s", cmp.Or(f.effect, f.rule.Effect))
				}
			}
		}
		if o.Expected != nil && !o.isMet() {
			o.reportUnmet(p.In(claude.PlainFile(p.Root, p.Root.Config.Source)))
		}
	}
}

// place is where a plain lint reports the handler's faults too.
func (h *hook) place() *doc.Node { return placeOf(h.Handler) }

func placeOf(handler *claude.Handler) *doc.Node {
	return cmp.Or(handler.Field("command"), handler.Field("url"), handler.Field("type"), handler.Node)
}

func (o *Outcome) isMet() bool { return o.Final.Decision == permission.ParseList(o.Expected.Want) }

func (o *Outcome) reportUnmet(p *lint.Pass) {
	finding := expect.Report(p, *o.Expected, o.Final)
	if o.decider != nil {
		finding.See(o.decider.File, o.decider.place().Span, "this hook decides")
		return
	}
	if o.Final.Decision == permission.Deny {
		return
	}
	for _, h := range o.hooks {
		if canRun(h.Handler) {
			finding.See(h.File, h.place().Span, "this hook ran, and did not see to it")
		} else {
			finding.As(lint.Warning).See(h.File, h.place().Span, "this hook may see to it, but is untested")
		}
	}
}
