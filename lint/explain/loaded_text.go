package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/report"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/sliceutil"
)

func (all *inventory) write(p page) {
	size := all.Context
	listing := fmt.Sprintf(" (their listing takes about %d tokens, %d%% of its budget)", size.ListingTokens,
		size.ListingBudgetShare)
	memory := fmt.Sprintf(" (about %d tokens at the start; the Explore and Plan agents get none of it)",
		size.MemoryTokens)
	p.line("What Claude Code %s loads here", all.Release)
	for _, section := range []struct {
		title, note styled
		branches    []branch
		// always shows the section even if it is empty.
		always bool
	}{
		{"Settings", ", strongest first", p.branches(all.Settings), true},
		{"MCP servers", "", p.branches(all.Servers), true},
		{"Hooks", "", p.byEvent(all.Hooks), true},
		{"Skills and commands", styled(listing), p.branches(all.Skills), true},
		{"Agents", "", p.branches(all.Agents), true},
		{"Output styles", "", p.branches(all.Styles), false},
		{"Plugins", "", p.branches(all.Plugins), false},
		{"Memory", styled(memory), p.branches(all.Memory), true},
		{"Never read", "", p.branches(all.NotRead), false},
		{"Claude Desktop's servers", " (the command line of Claude Code does not read them)",
			p.branches(all.Desktop), false},
		{"Other clients", "", p.clientBranches(all), false},
		{"Servers that differ between the clients", "", differenceBranches(all.Differences), false},
	} {
		if len(section.branches) > 0 {
			p.heading(section.title, section.note)
			p.tree(section.branches, "")
		} else if section.always {
			p.heading(section.title, ": none")
		}
	}
	all.writeContext(p)
}

func (all *inventory) writeContext(p page) {
	const maxParts = 5
	size := all.Context
	p.heading("Context", styled(fmt.Sprintf(": about %s at the start, beside Claude Code's own",
		phrase.Counted(size.Tokens, "token"))))
	rest := size.Tokens
	for _, part := range size.Parts[:min(len(size.Parts), maxParts)] {
		note := ""
		if part.Deferred > 0 {
			note = fmt.Sprintf(", and %d more once tool search has loaded them all", part.Deferred)
		}
		p.line("%8d  %s%s", part.Tokens, part.Name, styled(note))
		rest -= part.Tokens
	}
	if more := len(size.Parts) - maxParts; more > 0 {
		p.line("%8d  %s", rest, phrase.Counted(more, "smaller part"))
	}
	if len(size.Unmeasured) > 0 {
		p.line("The tools of %s are not counted; `mcplint probe --save` saves their lists.",
			strings.Join(size.Unmeasured, ", "))
	}
}

func (p page) byEvent(hooks []*item) (events []branch) {
	for i, hook := range hooks {
		if hook.Event == "" { // a whole file or event that is lost
			events = append(events, branch{label: p.label(hook)})
			continue
		}
		if i == 0 || hooks[i-1].Event != hook.Event {
			events = append(events, branch{label: styled(hook.Event)})
		}
		event := &events[len(events)-1]
		event.children = append(event.children, branch{label: p.label(hook)})
	}
	return events
}

func (p page) branches(items []*item) (branches []branch) {
	for _, entry := range items {
		branches = append(branches, branch{p.label(entry), p.branches(slices.Concat(entry.Ignored, entry.Imports))})
	}
	return branches
}

func (p page) label(entry *item) styled {
	place := entry.String()
	name, where := entry.Name, strings.TrimSuffix(entry.Scope+", "+place, ", ")
	switch {
	case entry.Matcher != "":
		name = entry.Matcher + " → " + doc.Quote(name)
	case entry.Event != "":
		name = doc.Quote(name)
	case name == "":
		name, where = place, entry.Scope
	}
	if entry.Tokens > 0 {
		where += ", about " + phrase.Counted(entry.Tokens, "token")
	}
	hue := color.FgRed
	switch entry.State {
	case stateLoaded, claude.ServerActive.String():
		hue = color.FgGreen
	case stateOnDemand, stateExternal, claude.ServerPending.String():
		hue = color.FgYellow
	}
	state := entry.State
	if entry.Tokens > 0 && state == stateLoaded {
		state += " at the start"
	}
	text := report.Escape(name) + " " + p.paint.Paint("("+report.Escape(where)+")", color.Faint) + " " +
		p.paint.Paint(state, hue)
	if entry.Why != "" {
		text += ": " + report.Escape(entry.Why)
	}
	return styled(text)
}

// clientBranches lists the other clients. It names only the skills that fail to load or that Claude Code lacks, and
// counts the rest.
func (p page) clientBranches(all *inventory) (branches []branch) {
	claudes := map[string]bool{}
	for _, skill := range all.Skills {
		claudes[skill.Path] = true
	}
	for _, view := range all.Clients {
		own := slices.DeleteFunc(slices.Clone(view.Skills), func(skill *item) bool {
			return claudes[skill.Path] && skill.State == stateLoaded
		})
		client := branch{styled(view.Name), []branch{
			{styled(phrase.Counted(len(view.Servers), "server")), p.branches(view.Servers)},
			{styled(phrase.Counted(len(view.Skills), "skill")), p.branches(own)},
		}}
		if shared := len(view.Skills) - len(own); shared > 0 {
			skills := &client.children[1]
			skills.children = append(skills.children,
				branch{label: styled(strconv.Itoa(shared) + " of Claude Code's, as listed above")})
		}
		branches = append(branches, client)
	}
	return branches
}

func differenceBranches(differences []difference) (branches []branch) {
	for _, found := range differences {
		groups := sliceutil.Map(found.Groups, func(clients []string) string { return strings.Join(clients, ", ") })
		text := "only in " + groups[0]
		if len(groups) > 1 {
			text = "one command or URL in " + strings.Join(groups, "; another in ")
		}
		if len(groups) > 1 && found.Without != nil {
			text += "; not in " + strings.Join(found.Without, ", ")
		}
		branches = append(branches, branch{label: styled(report.Escape(found.Server) + ": " + text)})
	}
	return branches
}
