package bodies

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// checkZsh reports the first line of shell commands that is written for bash. The model's shell is the user's.
func checkZsh(p *lint.Pass) {
	text, scanner := p.File.Source.Text, scanUsage(p.File)
	if p.Target.OS != schema.MacOS || strings.Contains(text, "setopt") {
		return
	}
	at := p.File.Front.Body
	for line := range strings.Lines(text[at:]) {
		if why := failsInZsh(strings.TrimSpace(line)); why != "" && scanner.at(at) == commands {
			p.Report(script.NotPortable, source.SpanAt(at, len(strings.TrimRight(line, "\r\n"))), "in zsh, %s", why).
				As(lint.Info).Costs("the model's commands run in the user's shell, which is zsh on macOS")
			return
		}
		at += len(line)
	}
}

func failsInZsh(line string) string {
	command, _, isSilenced := strings.Cut(line, "2>/dev/null")
	switch {
	case anyof.Prefix(strings.TrimPrefix(line, "local "), "status=", "path=", "for path in "):
		return "status is read-only, and path is the PATH"
	case isSilenced && strings.Contains(command, "*") && !strings.ContainsAny(command, `"'#`):
		return `a pattern that matches nothing ends the command with "no matches found", despite 2>/dev/null`
	}
	return ""
}
