package doc

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/jsonc"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// mendSlips blanks comments, trailing commas and lone backslashes, keeping every offset, and lists them.
func mendSlips(text string) (mended []byte, slips []SyntaxFault) {
	// An unclosed comment at the very end makes jsonc's output a byte longer.
	mended = jsonc.ToJSON([]byte(text))
	mended = mended[:min(len(mended), len(text))]
	for at := 0; at < len(mended) && len(slips) <= MaxValues; at++ {
		var slip SyntaxFault
		switch {
		case mended[at] == '"':
			slip = mendBackslashes(mended, at)
		case mended[at] == text[at]:
			continue
		case text[at] == ',':
			span := source.SpanAt(at, 1)
			slip = SyntaxFault{Span: span, Message: "JSON allows no comma after the last item",
				Remedy: "remove the comma", Repair: []source.Edit{{Span: span}}}
		default:
			span := commentRun(text, at)
			slip = SyntaxFault{Span: span, Message: "JSON allows no comments",
				Remedy: "remove the comment", Repair: []source.Edit{{Span: withLayout(text, span)}}}
		}
		at = slip.Span.End - 1
		if slip.Message != "" {
			slips = append(slips, slip)
		}
	}
	return mended, slips
}

// commentRun spans the comment at start and those that follow it directly, which are one slip.
func commentRun(text string, start int) source.Span {
	end := start + 1
	for next := start; ; next = ascii.Skip(text, end, whitespace) {
		switch {
		case strings.HasPrefix(text[next:], "//"):
			end = restOfLine(text, next).End
		case strings.HasPrefix(text[next:], "/*"):
			_, after, _ := strings.Cut(text[next+2:], "*/")
			end = len(text) - len(after)
		default:
			return source.Span{Start: start, End: end}
		}
	}
}

// mendBackslashes spans the string that opens at start. If it is a Windows path typed with single
// backslashes, then even its "\n" and "\t" are meant literally.
func mendBackslashes(data []byte, start int) SyntaxFault {
	var lone []int
	end := start + 1
	for ; end < len(data) && data[end] != '"'; end++ {
		if data[end] == '\\' && end+1 < len(data) {
			end++
			if data[end] != '\\' && data[end] != '"' {
				lone = append(lone, end-1)
			}
		}
	}
	slip := SyntaxFault{Span: source.Span{Start: start, End: min(end+1, len(data))}}
	literal := jsontext.Value(data[start:slip.Span.End])
	if len(lone) == 0 || literal.IsValid(jsontext.AllowInvalidUTF8(true)) {
		return slip
	}
	slip.Message, slip.Remedy = "a backslash in a JSON string must be doubled", "double the backslashes"
	isPath := slices.ContainsFunc(lone, func(at int) bool {
		return at >= 2 && data[at-1] == ':' || data[at-1] == '.' || data[at-1] == '%'
	})
	for _, at := range lone {
		escape := jsontext.Value(`"` + string(data[at:min(at+escapeLength(data[at+1]), len(data))]) + `"`)
		if isPath || !escape.IsValid(jsontext.AllowInvalidUTF8(true)) {
			data[at] = '/'
			slip.Repair = append(slip.Repair, source.Insert(at, `\`))
		}
	}
	return slip
}

func escapeLength(letter byte) int {
	if letter == 'u' {
		return len(`\u0000`)
	}
	return len(`\n`)
}
