package runner

import (
	"errors"
	"strings"
)

// BatchLine quotes a batch file and its arguments for cmd.exe. It matches cross-spawn 7.1, which the MCP SDK uses to
// start servers: quotes, unlike carets, survive when the file passes its arguments on.
func BatchLine(words []string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		if strings.ContainsAny(word, "\r\n") {
			return "", errors.New("cmd.exe cannot pass on an argument with a line break")
		}
		pieces := strings.Split(word, `"`)
		for j, piece := range pieces {
			pieces[j] += piece[len(strings.TrimRight(piece, `\`)):] // backslashes count only before a quote
		}
		// cmd.exe expands %NAME% even in quotes, unless an empty part of another variable interrupts it.
		quoted[i] = `"` + strings.ReplaceAll(strings.Join(pieces, `""`), "%", "%%cd:~,%") + `"`
	}
	return strings.Join(quoted, " "), nil
}
