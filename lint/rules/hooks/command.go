package hooks

import (
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/rules/script"
	"mcplint/lint/rules/shape"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
)

// maxScriptSize is the largest script whose code is looked into; a larger one is a bundle.
const maxScriptSize = 256 << 10

// commandHook is a handler of the type command.
type commandHook struct {
	*claude.Handler
	pass *lint.Pass
	line *shell.Line
	// words are the strings that make up the command, and node is the first.
	words []*doc.Node
	node  *doc.Node
}

// readCommand returns nil for a handler that has no command, or one in PowerShell's language.
func readCommand(p *lint.Pass, handler *claude.Handler) *commandHook {
	line, words := handler.Command()
	if line == nil {
		return nil
	}
	return &commandHook{handler, p, line, words, words[0]}
}

func checkCommand(p *lint.Pass, handler *claude.Handler) {
	c := readCommand(p, handler)
	if c == nil {
		return
	}
	scripts := script.CheckHook(p, handler, c.line, c.words)
	var texts []*source.File
	for _, run := range scripts {
		switch {
		case run.Source == nil:
		case len(run.Source.Text) > maxScriptSize:
			p.Report(shape.LimitExceeded, c.node.Span, "%s is larger than %d KiB", doc.Quote(p.Rel(run.Path)), maxScriptSize>>10).
				At(run.Written()).As(lint.Info).Costs("mcplint checks that it can be started, but not what it does")
		default:
			texts = append(texts, run.Source)
			if command.ImpliedInterpreter(run.Path) == "bash" {
				c.checkInventedInScript(run.Source)
			}
		}
	}
	if handler.Skipped == nil {
		c.checkOutcome(texts, len(texts) == len(scripts))
	}
}
