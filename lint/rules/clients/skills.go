package clients

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

func checkClaudeSkill(p *lint.Pass) {
	// Front matter that Claude Code loses too has its finding already.
	if p.File.Front.Flaw == nil {
		if finding, _ := reportLoss(p, p.Root.Clients()); finding != nil {
			finding.As(lint.Warning).Costs("%s; Claude Code loads it", finding.Effect)
		}
	}
}

func checkClientSkill(p *lint.Pass) {
	file, clients := p.File, p.Root.Clients()
	findsIt := func(client *schema.Client) bool { return claude.FindsSkill(client, file, p.FS) }
	if slices.ContainsFunc(clients, findsIt) {
		reportLoss(p, clients)
		return
	}
	if file.Scope == schema.User {
		if len(clients) == 0 &&
			!source.Exists(p.FS, filepath.Join(p.Root.Dir, schema.SkillsFolder, path.Base(file.Name))) {
			p.Report(skillNotLinked, source.Span{}, "skill %s lies only in ~/%s", doc.Quote(file.Name),
				schema.SharedSkillsFolder).
				As(lint.Warning)
		}
		return
	}
	// Nothing shows who reads it. A copy of a skill of Claude's is only an installer's store.
	inProject := func(names ...string) bool {
		return source.Exists(p.FS, filepath.Join(file.Base, filepath.Join(names...)))
	}
	if p.Root.Config.Clients != nil || inProject(schema.ClaudeFolder, schema.SkillsFolder, path.Base(file.Name)) {
		return
	}
	isShared := source.Within(filepath.Join(file.Base, schema.SharedSkillsFolder), file.Path)
	if isShared && (inProject(schema.ClaudeFolder) || inProject(schema.MemoryFileName)) {
		p.Report(skillNotLinked, source.Span{}, "skill %s lies only in %s", doc.Quote(file.Name),
			schema.SharedSkillsFolder)
	}
	all := schema.OtherClients()
	// The folder's first reader is the one that it was made for.
	if finding, losers := reportLoss(p, all); len(losers) == 1 && losers[0] != all[slices.IndexFunc(all, findsIt)] {
		finding.As(lint.Warning)
	}
}

// reportLoss reports the first cause for which clients lose the skill, and returns those that it holds for.
func reportLoss(p *lint.Pass, clients []*schema.Client) (*lint.Finding, []*schema.Client) {
	var cause *claude.Problem
	var losers []*schema.Client
	var names []string
	for _, client := range clients {
		loss := claude.SkillLoss(p.File, client)
		if loss == nil || !claude.FindsSkill(client, p.File, p.FS) || claude.HasOwnCopy(client, p.File, p.FS) {
			continue
		}
		if cause = cmp.Or(cause, loss); loss.Span == cause.Span {
			losers = append(losers, client)
			names = append(names, client.Name)
		}
	}
	if cause == nil {
		return nil, nil
	}
	finding := p.ReportProblem(skipsSkill, cause).Costs("the skill is missing in %s", strings.Join(names, " and "))
	// A habit, or a generator, makes the same mistake in many skills.
	habit := finding.Message
	if cause.Node != nil {
		habit = cause.Node.Key
	}
	finding.SharesCause(p.Root.Dir + finding.Effect + habit)
	if losers[0].Unverified {
		finding.Unobserved()
	}
	if p.File.Kind == discover.ClientSkill {
		finding.IfCaseMatters(filepath.Base(p.File.Path), schema.SkillFileName)
	}
	return mend(finding, cause), losers
}

func mend(finding *lint.Finding, cause *claude.Problem) *lint.Finding {
	file := cause.File.Source
	switch {
	case cause.Code == claude.BadEncoding:
		return finding.RecodeFix()
	case cause.Code == claude.MissingKey && cause.Field.Name == "name":
		line := "name: " + doc.Scalar(path.Base(cause.File.Name))
		return finding.SafeFix("add "+line, source.Insert(file.Line(2).Start, line+file.Newline()))
	case cause.Code != claude.BadYAML && cause.Code != claude.WrongType:
		return finding
	}
	// Only a key that holds text for people can be meant as it is written.
	line := file.LineAt(cause.Span.Start)
	key, value, _ := strings.Cut(strings.TrimRight(line.In(file.Text), " \t\r"), ": ")
	next := strings.TrimLeft(file.Text[line.End:], "\r\n")
	isText := slices.Contains([]string{"name", "description", "argument-hint", "when_to_use", "compatibility"}, key)
	alone, _ := doc.ParseYAML(line.In(file.Text))
	isAllOfLine := !anyof.Prefix(next, " ", "\t") && !strings.Contains(value, " #")
	if !isText || !isAllOfLine || alone.Get(key).Is(schema.String|schema.Null) {
		return finding
	}
	span := source.SpanAt(line.Start+len(key)+len(": "), len(value))
	return finding.SafeFix("put the value in quotes",
		source.Edit{Span: span, Text: doc.String(strings.TrimSpace(value))})
}
