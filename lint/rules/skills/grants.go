package skills

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

var toolGrant = &lint.Rule{
	Name:     "skill-tool-grant",
	Severity: lint.Warning,
	Summary:  "an entry of `allowed-tools` grants nothing, or everything",
	Effect:   "the entry grants nothing, so its calls still need approval",
	Detail: "A name in the wrong case, `*` and `Bash(a *, b *)` grant nothing. `Bash (x *)` is split at the space and " +
		"grants all of Bash. Each of these is reported once in a file.",
	Evidence: observed,
	Fix:      "Respells the entries (unsafe, as is any change to what is allowed).",
	Bad:      shipHead + "allowed-tools: Bash(git add *, git commit *)\n---\n",
	Good:     shipHead + "allowed-tools: Bash(git add *), Bash(git commit *)\n---\n",
}

var grantFaults = [...]struct{ message, remedy string }{
	claude.GrantStar:      {"%s names no tool", ""},
	claude.GrantWrongCase: {"%s is in the wrong case for a tool's name", "correct the case"},
	claude.GrantJoined:    {"%s is one pattern with a comma in it", "write one entry for each pattern"},
	claude.GrantParted:    {"%s is split at the space", "remove the space"},
}

func checkGrants(p *lint.Pass) {
	var findings [len(grantFaults)]*lint.Finding
	var edits [len(grantFaults)][]source.Edit
	for _, grant := range p.File.Grants() {
		if grant.Fault != 0 && findings[grant.Fault] == nil {
			findings[grant.Fault] = p.Report(toolGrant, grant.Span, grantFaults[grant.Fault].message, doc.Quote(grant.Text))
		}
		if grant.Meant != "" && grant.Exact {
			edits[grant.Fault] = append(edits[grant.Fault], source.Edit{Span: grant.Span, Text: grant.Meant})
		}
	}
	for fault, finding := range findings {
		if finding != nil {
			finding.UnsafeFix(grantFaults[fault].remedy, edits[fault]...)
		}
	}
	if parted := findings[claude.GrantParted]; parted != nil {
		parted.Costs("the name alone grants every call of the tool")
	}
}
