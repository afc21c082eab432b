package mcp

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// checkForClient judges an entry of a client that is not Claude's, by the same checks. What they find is then said
// of that client, and what only stems from another's dialect becomes one finding.
func (e *entry) checkForClient() {
	isIdle := e.server.IsOff() && (e.server.Skipped == nil || e.server.Skipped.Lost != schema.LosesFile)
	if isIdle || e.skippedFor(claude.TurnedOff) {
		return
	}
	var findings []*lint.Finding
	if e.client.Unverified {
		findings = e.dryRun(e.checkDocumented)
	} else if findings = e.dryRun(e.check); len(findings) > 0 {
		findings = e.offerTranslation(findings)
	}
	for _, finding := range findings {
		finding.Effect = strings.ReplaceAll(finding.Effect, schema.ClaudeCode.Name, e.client.Name)
	}
	e.reportAll(findings)
}

// checkPartial reports the entries that adjust a server which no weaker file is known to have.
func checkPartial(p *lint.Pass) {
	for _, client := range p.Root.Clients() {
		if client.Entries&schema.MergesEntries == 0 {
			continue
		}
		whole := map[string]bool{}
		for _, file := range slices.Backward(p.Project.ServerFiles(client)) {
			for _, server := range file.Servers.All() {
				if !server.Partial {
					whole[server.Name] = true
				} else if !whole[server.Name] && server.Skipped == nil && file.Root == p.Root {
					reportPartial(p.In(file), server)
				}
			}
		}
	}
}

func reportPartial(p *lint.Pass, server *claude.Server) {
	finding := p.Report(fieldInvalid, server.Node.Head(), `server %s has no "command" or "url"`,
		doc.Quote(server.Name)).
		Costs("%s refuses to start", p.File.Client)
	if p.Project.User != nil || server.Node.Get("args") != nil { // arguments tell of a forgotten command
		return
	}
	finding.As(lint.Warning).Costs("%s for anyone whose own file has no server of that name", finding.Effect)
	if server.Field("enabled") != nil { // a switch is plainly meant for the file that was not read
		finding.As(lint.Info)
	}
}

// checkDocumented is all that can be said for a client that was never run.
func (e *entry) checkDocumented() {
	if e.server.Skipped != nil && !schema.IsCommentKey(e.server.Name) {
		e.reportMissing(e.server.Skipped)
	}
	e.readValues()
	for _, node := range e.server.Texts() {
		isOtherForm := func(use variable.Reference) bool { return use.Form != variable.Braced }
		e.checkForeign(node, slices.DeleteFunc(e.variablesOf(node), isOtherForm))
	}
}

// offerTranslation gives the entry's translation to the findings that it mends and that have no fix of their own.
func (e *entry) offerTranslation(findings []*lint.Finding) []*lint.Finding {
	if len(findings) == 0 || len(findings) == 1 && findings[0].Fix != nil {
		return findings
	}
	edits, mended := e.translation()
	var cured, others []*lint.Finding
	for _, finding := range findings {
		node := e.server.Node.At(finding.Span.Start)
		for node != e.server.Node && node.Parent != e.server.Node {
			node = node.Parent
		}
		if mended[node] && slices.Contains(dialectRules[:], finding.Rule) {
			cured = append(cured, finding)
		} else {
			others = append(others, finding)
		}
	}
	title := "write the entry as " + e.client.Name + " reads it"
	if dialect := e.server.Dialect(); dialect != nil && len(cured) > 1 {
		first := slices.MaxFunc(cured, func(a, b *lint.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
		stopsStart := func(finding *lint.Finding) bool { return finding.Effect == notFound }
		if at := slices.IndexFunc(cured, stopsStart); at >= 0 && e.server.Skipped == nil {
			first = cured[at] // of the errors, it costs the most
		}
		for _, finding := range cured {
			if finding != first {
				first.See(e.File, finding.Span, finding.Message)
			}
		}
		first.Message = fmt.Sprintf("the entry is written for %s: %s", dialect, first.Message)
		first.Fix, cured = nil, []*lint.Finding{first}
	}
	for _, finding := range cured {
		if finding.Fix == nil {
			finding.UnsafeFix(title, edits...)
		}
	}
	return append(others, cured...)
}

// dialectRules are those that another client's way of writing an entry sets off.
var dialectRules = [...]*lint.Rule{fieldInvalid, fieldIgnored, typeUnknown, urlWithoutType, variableForeign,
	variableUnbraced}

// reportClientProblem takes the problems that only other clients have, and reports whether it did.
func (e *entry) reportClientProblem(problem *claude.Problem) bool {
	var finding *lint.Finding
	switch isType := problem.Field != nil && problem.Field.Name == "type"; {
	case e.client.IsClaudes(), problem.Code == claude.UnknownKey, problem.Code == claude.MisspeltKey:
		return false
	case isType && problem.Code == claude.MissingKey:
		finding = e.Report(fieldInvalid, problem.Span, `server %s has no "type"`,
			doc.Quote(e.server.Name)).Loses(problem)
		if e.server.Transport != schema.Stdio {
			finding.Rule = urlWithoutType
		}
	case isType:
		finding = e.ReportProblem(typeUnknown, problem)
	case problem.Lost == schema.LosesNothing:
		finding = e.reportShape(problem)
	case problem.Node.Key == "command" && problem.Code == claude.WrongType:
		finding = e.ReportProblem(fieldInvalid, problem)
	default:
		return false
	}
	if problem.Lost == schema.LosesNothing {
		finding.As(lint.Info).Costs("%s uses the server all the same", e.client)
	}
	return true
}

// checkClientValues judges what only other clients read.
func (e *entry) checkClientValues() {
	for _, name := range e.server.VariableNames() {
		e.checkVariableName(name)
	}
	for member := range e.server.Field("env").Members() {
		if slices.Contains(e.client.BarredVariables, strings.ToUpper(member.Key)) {
			e.Report(fieldIgnored, member.KeySpan, "%s does not let an entry set %s", e.client, member.Key).
				Costs("the server starts without it")
		}
	}
	e.checkNeeded(e.server.Field("cwd"))
	if finding := e.checkNeeded(e.server.Field("envFile")); finding != nil {
		finding.As(lint.Warning) // it may be untracked
	}
}

func (e *entry) checkVariableName(name *doc.Node) {
	key, effect := e.server.KeyOf(name), "no variable has that name, so the server does not get its value"
	if key == schema.BearerEnvKey {
		effect = "no variable has that name, so the server does not start"
	}
	if bare := variable.WholeName(name.Text); bare != "" {
		e.Report(variableForeign, name.Span, "%s takes the bare name of a variable", key).Costs("%s", effect).
			UnsafeFix("write "+bare, doc.SetString(name, bare))
	} else if name.Is(schema.String) && (!variable.IsName(name.Text) || secret.IsCredential("", name.Text)) {
		e.Report(fieldInvalid, name.Span, "%s takes the name of a variable, not a value", key).Costs("%s", effect)
	}
}

func (e *entry) checkNeeded(node *doc.Node) *lint.Finding {
	if !node.Is(schema.String) {
		return nil
	}
	name := node.Text
	if e.client.Variables&schema.EditorVariables != 0 {
		name = strings.Replace(name, "${workspaceFolder}", ".", 1)
	}
	if !e.isMissing(e.File.Base, name) {
		return nil
	}
	return e.Report(fieldInvalid, node.Span, "%s names %s, which does not exist", node.Key, doc.Quote(name)).
		Costs("the server does not start")
}

// isMissing reports whether a relative path leads to nothing in the repository, and to nothing that a user makes.
func (e *entry) isMissing(dir, name string) bool {
	if dir == "" || !command.IsRelative(name) || strings.ContainsAny(name, `$%{\<`) || e.Root.InTemplate(dir) {
		return false
	}
	path := filepath.Join(dir, name)
	_, err := e.FS.Stat(path)
	return errors.Is(err, fs.ErrNotExist) && discover.RoleOfPath(name)&discover.Generated == 0 &&
		!e.Root.Ignored(e.FS, path) && !e.Root.Ignored(e.FS, filepath.Join(path, "any file"))
}

// checkExpanded judges the variables that the client does know, but that cannot have a value.
func (e *entry) checkExpanded(node *doc.Node) {
	known := e.server.VariablesIn(node)
	for _, use := range variable.Scan(node.Text) {
		switch before := node.Text[:use.Span.Start]; {
		case !use.IsExpandedBy(known):
		case use.Modifier == "input" && !e.hasInput(use.Name):
			e.reportUse(variableForeign, node, use, `%s is not among this file's "inputs"`).
				Costs("the server does not start")
		case use.Modifier == "file" && e.File.Base != "" && e.isMissing(filepath.Dir(e.File.Path), use.Name):
			e.reportUse(variableForeign, node, use, "the file of %s does not exist").DropsFile()
		case use.Form == variable.Bare && known&schema.EmptiedVariables != 0 && !isMeant(node, use) &&
			before != "" && !anyof.Suffix(before, " ", `\`):
			// The message must not quote what may be a part of a password.
			e.Report(variableUnbraced, node.Span, `%s takes the "$" in %s for the start of a variable`, e.client,
				node.Label()).
				Costs("the word after it is cut out of the value, without a message").
				UnsafeFix(`write "\$"`, doc.Rewrite(e.File.Source, node, source.Insert(use.Span.Start, `\`))...)
			return
		}
	}
}

func (e *entry) hasInput(id string) bool {
	return slices.ContainsFunc(e.File.Tree.Get("inputs").Items(),
		func(input *doc.Node) bool { return input.Get("id").Str() == id })
}

// checkClientStray reports the servers of a file that its client does not read.
func checkClientStray(p *lint.Pass) {
	file, client := p.File, p.File.Client
	servers := claude.UnreadServers(file, p.FS)
	if servers == nil {
		return
	}
	finding := p.Report(misplaced, servers.Head(), "%s never reads servers from %s; they belong in %s",
		client, p.Rel(file.Path), p.Rel(file.Belongs)).Costs("%s ignores these servers, without a message", client)
	if file.Stray == discover.Replaced {
		finding.Message = fmt.Sprintf("beside %s, %s does not read %s", p.Rel(file.Belongs), client, p.Rel(file.Path))
		// They would reach Claude Code too, so they must be right for it.
		asClaude := claude.Read(discover.Entry{Path: file.Path, Kind: discover.MCP, Scope: file.Scope, Root: file.Root},
			file.Source)
		if asClaude.Dropped != nil || relocate.FirstUnfixable(p.In(asClaude).DryRun(checkServers)) != nil {
			return
		}
	}
	if client.Syntax&schema.TOML == 0 && servers.Is(schema.Object) {
		finding.WithFix(moveServers(p, servers, file.Belongs))
	}
}
