package doc

import (
	"strings"
	"unicode"
)

// blockTags open an HTML block even inside a paragraph.
const blockTags = " address article aside base basefont blockquote body caption center col colgroup dd details " +
	"dialog dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hr " +
	"html iframe legend li link main menu menuitem nav noframes ol optgroup option p param search section summary " +
	"table tbody td tfoot th thead title tr track ul "

func openHTML(text string, inParagraph bool) (opened Context, closer string) {
	if strings.HasPrefix(text, commentStart) {
		return Comment, commentEnd
	}
	name, rest := tagName(text)
	switch lower := strings.ToLower(name); {
	case name == "":
		return Prose, ""
	case lower == "pre", lower == "script", lower == "style", lower == "textarea":
		if text[1] == '/' {
			return Prose, ""
		}
		return HTMLBlock, "</" + lower + ">"
	case strings.Contains(blockTags, " "+lower+" "):
		return HTMLBlock, ""
	}
	if _, after, closed := strings.Cut(rest, ">"); closed && !inParagraph && strings.TrimSpace(after) == "" {
		return HTMLBlock, ""
	}
	return Prose, ""
}

// tagName splits the name off an opening or closing tag, or returns "".
func tagName(text string) (name, rest string) {
	text = strings.TrimPrefix(text[1:], "/")
	// CommonMark has no "_" in a tag's name, but the parser in Claude Code does.
	end := strings.IndexFunc(text, func(r rune) bool {
		return r != '-' && r != '_' && !unicode.In(r, unicode.Latin, unicode.Digit)
	})
	if end <= 0 || text[0]|0x20 < 'a' { // a name starts with a letter
		return "", ""
	}
	if endsName := text[end] <= ' ' || text[end] == '>' || strings.HasPrefix(text[end:], "/>"); !endsName {
		return "", ""
	}
	return text[:end], text[end:]
}
