package report

import (
	"github.com/fatih/color"

	"mcplint/lint"
)

// Painter adds terminal colours. The value false leaves text plain.
type Painter bool

// Paint wraps text in the attributes.
func (p Painter) Paint(text string, attributes ...color.Attribute) string {
	if !p {
		return text
	}
	style := color.New(attributes...)
	style.EnableColor()
	return style.Sprint(text)
}

func (p Painter) severity(severity lint.Severity, text string) string {
	hues := [...]color.Attribute{lint.Info: color.FgCyan, lint.Warning: color.FgYellow, lint.Error: color.FgRed}
	return p.Paint(text, color.Bold, hues[severity])
}
