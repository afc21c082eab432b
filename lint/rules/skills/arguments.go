package skills

import (
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

const assignHead = `-- .claude/commands/assign.md --
---
argument-hint: "[issue] [person]"
---
`

var argumentsOneBased = &lint.Rule{
	Name:     "arguments-one-based",
	Severity: lint.Warning,
	Summary:  "a command counts its arguments from `$1`",
	Effect:   "$0 is the first argument, so each is off by one and the first is never used",
	Detail: "Reported once, for a file with `argument-hint` that has `$1` outside code and no `$0`. Prices such as `$1.50` and " +
		"`$1–30` are not reported.",
	Evidence: lint.Observed,
	Fix:      "Lowers every position by one, also in code, where Claude Code replaces them too (unsafe).",
	Bad:      assignHead + "Assign issue $1 to $2.\n",
	Good:     assignHead + "Assign issue $0 to $1.\n",
}

var argumentsPlaceholder = &lint.Rule{
	Name:     "arguments-placeholder",
	Severity: lint.Warning,
	Summary:  "a placeholder for the arguments is not one that Claude Code replaces",
	Effect:   "it stays as text, and the arguments are appended at the end",
	Detail:   "Reported for `${ARGUMENTS}`, `$ARGUMENT` and `{{args}}` outside code, once in a file.",
	Evidence: lint.Observed,
	Fix:      "Writes `$ARGUMENTS`.",
	Bad:      assignHead + "Assign ${ARGUMENTS}.\n",
	Good:     assignHead + "Assign $ARGUMENTS.\n",
}

func checkArguments(p *lint.Pass) {
	checkPlaceholders(p)
	if p.File.Tree.Get("argument-hint") != nil && len(p.File.Tree.Get("arguments").Strings()) == 0 {
		checkPositions(p)
	}
}

func scanBody(file *claude.File) doc.Markdown {
	return doc.ScanMarkdown(file.Source.Text, file.Front.Body)
}

func checkPlaceholders(p *lint.Pass) {
	text := p.File.Source.Text
	var edits []source.Edit
	first := source.Span{Start: len(text)}
	for _, placeholder := range [...]string{"${ARGUMENTS}", "$ARGUMENT", "{{args}}"} {
		body := scanBody(p.File)
		for at := range body.Find(placeholder, doc.Prose) {
			span := source.Span{Start: at, End: at + len(placeholder)}
			if claude.ContinuesWord(text[span.End:]) || strings.HasSuffix(text[:at], `\`) {
				continue
			}
			edits = append(edits, source.Edit{Span: span, Text: claude.AllArguments})
			if at < first.Start {
				first = span
			}
		}
	}
	if edits != nil {
		p.Report(argumentsPlaceholder, first, "%s is no placeholder", first.In(text)).SafeFix("write "+claude.AllArguments, edits...)
	}
}

func checkPositions(p *lint.Pass) {
	if strings.Contains(p.File.Source.Text, claude.AllArguments+"[0]") {
		return
	}
	var first source.Span
	var edits []source.Edit
	body := scanBody(p.File)
	for span, position := range claude.Positions(p.File.Source.Text, p.File.Front.Body) {
		if readsAsPrice(p.File.Source.Text[span.End:]) {
			continue
		}
		if position == 0 {
			return
		}
		if position == 1 && first.End == 0 && body.At(span.Start) == doc.Prose {
			first = span
		}
		// Past one digit it is more likely a price.
		if position < 10 {
			edits = append(edits, source.Edit{Span: span, Text: "$" + strconv.Itoa(position-1)})
		}
	}
	if first.End > 0 {
		p.Report(argumentsOneBased, first, "$1 is the second argument").UnsafeFix("count from $0", edits...)
	}
}

// readsAsPrice reports whether the text after a position makes an amount of money of it, as in "$1–30" or "$2 million".
func readsAsPrice(after string) bool {
	for _, dash := range [...]string{"-", "–"} {
		if rest, found := strings.CutPrefix(after, dash); found {
			return rest != "" && ascii.IsDigit(rest[0])
		}
	}
	return anyof.Prefix(after, " million", " billion", " per ", "/mo ", "/month", "/year")
}
