package explain

import (
	"bufio"
	"fmt"

	"github.com/fatih/color"

	"mcplint/lint/report"
	"mcplint/lint/syntax/secret"
)

// page writes the text form of an answer.
type page struct {
	out   *bufio.Writer
	paint report.Painter
}

// line writes one line. It masks and escapes string arguments, which may come from users' files. Arguments of type
// styled are written as they are.
func (p page) line(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = report.Escape(secret.Mask(arg))
		case report.FileLine:
			args[i] = report.Escape(arg.String())
		}
	}
	fmt.Fprintf(p.out, format+"\n", args...)
}

// heading starts a section.
func (p page) heading(title, rest styled) {
	p.line("\n%s%s", styled(p.paint.Paint(string(title), color.Bold)), rest)
}

// styled is text that is already safe to print, and may contain colours.
type styled string

// branch is a line of the tree.
type branch struct {
	label    styled
	children []branch
}

func (p page) tree(branches []branch, indent styled) {
	for i, branch := range branches {
		fork, below := styled("├─ "), styled("│  ")
		if i == len(branches)-1 {
			fork, below = "└─ ", "   "
		}
		p.line("%s%s%s", indent, fork, branch.label)
		p.tree(branch.children, indent+below)
	}
}
