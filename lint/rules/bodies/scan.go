package bodies

import (
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

func scanBody(file *claude.File) doc.Markdown {
	return doc.ScanMarkdown(file.Source.Text, file.Front.Body)
}

// usage is what a stretch of a body is for.
type usage uint8

const (
	prose    usage = iota
	injected       // Claude Code runs it
	commands       // a block of shell commands for the model to run
	program        // a block that holds a whole script or function, with arguments and variables of its own
	quoted         // any other code, and comments
)

// usageScanner tells the usage at offsets that rise. It judges each block once.
type usageScanner struct {
	text   string
	body   doc.Markdown
	region source.Span
	usage  usage
}

func scanUsage(file *claude.File) usageScanner {
	return usageScanner{text: file.Source.Text, body: scanBody(file)}
}

func (s *usageScanner) at(offset int) usage {
	region := s.body.Region(offset)
	switch {
	case region.Context == doc.Prose:
		return prose
	case region.Span == s.region:
		return s.usage
	}
	s.region, s.usage = region.Span, quoted
	code := region.Span.In(s.text)
	opener, _, _ := strings.Cut(strings.TrimLeft(code, " `~"), "\n")
	switch language := strings.TrimSpace(opener); {
	case region.Context == doc.CodeSpan && anyof.Suffix(s.text[:region.Span.Start], " !", "\n!"):
		s.usage = injected
	case region.Context != doc.FencedCode:
	case strings.HasPrefix(language, "!"):
		s.usage = injected
	case strings.Contains(code, "#!/"), (language == "" || isShell(language)) && anyof.Substring(code, "() {", "(){", "sh -c '"):
		s.usage = program
	case isShell(language):
		s.usage = commands
	}
	return s.usage
}

func isShell(language string) bool {
	return slices.Contains([]string{"bash", "sh", "shell", "zsh"}, language)
}

// variable is a $NAME or ${NAME...} of a body.
type variable struct {
	name string
	// span runs to the closing brace, or to the end of the name if more than that stands in the braces.
	span source.Span
	// modified marks the likes of ${NAME:-default}.
	braced, modified bool
}

// variableAt reads what follows the "$" at that offset. The name is "" if it is none, or escaped.
func variableAt(text string, at int) (v variable) {
	if strings.HasSuffix(text[:at], `\`) {
		return v
	}
	start := at + 1
	if v.braced = strings.HasPrefix(text[start:], "{"); v.braced {
		start++
	}
	end := start
	for ascii.StartsWord(text[end:]) {
		end++
	}
	v.name, v.span = text[start:end], source.Span{Start: at, End: end}
	if v.braced && strings.HasPrefix(text[end:], "}") {
		v.span.End++
	} else {
		v.modified = v.braced
	}
	return v
}

// written is the variable for a message.
func (v variable) written(text string) string {
	_, after := v.span.LineAround(text)
	if rest, _, closed := strings.Cut(after, "}"); v.modified && closed {
		return doc.Quote(v.span.In(text) + rest + "}")
	}
	return v.span.In(text)
}

// isAssigned reports whether the text gives the variable a value itself.
func (v variable) isAssigned(text string) bool {
	return anyof.Substring(text, v.name+"=", v.name+" = ", v.name+":=")
}
