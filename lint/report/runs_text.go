package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"mcplint/lint/doc"
)

// writeRuns writes one line for each met expectation, and a block for every other run.
func writeRuns(out *bufio.Writer, r *Report) {
	paint := Painter(r.Color)
	inList := false
	for _, run := range r.Runs {
		if run.Met != nil && *run.Met {
			fmt.Fprintf(out, "%s  %-5s  %s\n", paint.Paint("ok", color.FgGreen), run.Expected,
				Escape(run.Title+run.By.describe()))
			inList = true
			continue
		}
		if inList {
			out.WriteByte('\n')
		}
		inList = false
		run.write(out, paint)
	}
	if inList {
		out.WriteByte('\n')
	}
}

func (run Run) write(out *bufio.Writer, paint Painter) {
	row := func(label string, texts ...string) {
		for _, text := range texts {
			writeRow(out, paint, label, text)
		}
	}
	fmt.Fprintln(out, paint.Paint(Escape(run.Title), color.Bold))
	if run.Expected != "" {
		row("expected", run.Expected)
	}
	row("decision", run.describeDecision())
	if run.EndsTurn {
		row("", "the turn ends here")
	}
	if run.UpdatedInput != "" {
		row("rewritten", run.UpdatedInput)
	}
	for _, hook := range run.Hooks {
		row("hook", fmt.Sprintf("%s (%s)\n%s", firstLine(hook.Command), hook.FileLine, hook.describeEnd(run.Event)))
	}
	for _, hook := range slices.CompactFunc(slices.Clone(run.NotRun), func(a, b Hook) bool { return a.Why == b.Why }) {
		row("not run", fmt.Sprintf("%s: %s", hook.FileLine, hook.Why))
	}
	if len(run.Hooks)+len(run.NotRun) == 0 {
		row("hook", "none is declared for "+run.Event)
	}
	for _, file := range run.Dropped {
		row("dropped", fmt.Sprintf("%s makes Claude Code drop that whole file, with its rules and hooks", file))
	}
	if len(run.ToModel) == 0 && len(run.ToUser) > 0 {
		row("model gets", "nothing from the hooks")
	}
	row("model gets", run.ToModel...)
	row("user sees", run.ToUser...)
	row("nobody sees", run.ToNobody...)
	out.WriteByte('\n')
}

// writeRow writes a labelled text, shortened. The JSON format has more of it.
func writeRow(out *bufio.Writer, paint Painter, label, text string) {
	const maxLines, maxWidth = 12, 500
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	if len(lines) > maxLines {
		lines = append(lines[:maxLines-1], fmt.Sprintf("… and %d more lines", len(lines)-maxLines+1))
	}
	for _, line := range lines {
		fmt.Fprintf(out, "  %s %s\n", paint.Paint(fmt.Sprintf("%-11s", label), color.FgBlue),
			Escape(doc.Shorten(line, maxWidth)))
		label = ""
	}
}

func firstLine(text string) string {
	if line, _, more := strings.Cut(strings.TrimSpace(text), "\n"); more {
		return line + " …"
	}
	return text
}

func (run Run) describeDecision() string {
	by := run.By
	switch {
	case by == nil:
		return "none: nothing is blocked"
	case by.Kind == "hook":
		return fmt.Sprintf("%s, by the hook at %s", run.Decision, by.FileLine)
	case by.Kind == "rule":
		return fmt.Sprintf("%s, by the rule %s (%s)", run.Decision, by.Text, by.FileLine)
	}
	text := run.Decision + ": " + by.Text
	if by.Path != "" {
		text += " (" + by.String() + ")"
	}
	switch run.Outcome {
	case "deny":
		text += ", so Claude Code refuses the call"
	case "ask":
		text += ", so Claude Code asks"
	case "allow":
		text += ", so the call runs"
	}
	return text
}

// describeEnd says how the hook ended. It names the hook's event only if that differs from the run's.
func (h Hook) describeEnd(event string) string {
	text := h.Why
	switch {
	case h.Exit != nil:
		text = fmt.Sprint("exit ", *h.Exit)
	case h.HTTPStatus != 0:
		text = fmt.Sprint("HTTP ", h.HTTPStatus)
	}
	if h.Milliseconds != nil {
		text += fmt.Sprintf(" after %d ms, decides %s", *h.Milliseconds, cmp.Or(h.Decision, "nothing"))
	}
	if h.Event != event {
		return h.Event + ": " + text
	}
	return text
}

// describe says where a met expectation was decided, since that may be a file that the team does not share.
func (d *Decider) describe() string {
	if d == nil || d.Path == "" {
		return ""
	}
	return ", by the " + d.Kind + " at " + d.String()
}
