package doc

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/jsonc"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// repairJSON returns a copy of the text without comments, trailing commas and single backslashes, and a fault for each.
// The copy keeps every offset.
func repairJSON(text string) (repaired []byte, faults []SyntaxFault) {
	// An unclosed comment at the very end makes jsonc's output a byte longer.
	repaired = jsonc.ToJSON([]byte(text))
	repaired = repaired[:min(len(repaired), len(text))]
	for at := 0; at < len(repaired) && len(faults) <= MaxValues; at++ {
		var fault SyntaxFault
		switch {
		case repaired[at] == '"':
			fault = repairBackslashes(repaired, at)
		case repaired[at] == text[at]:
			continue
		case text[at] == ',':
			span := source.SpanAt(at, 1)
			fault = SyntaxFault{Span: span, Message: "JSON allows no comma after the last item",
				Remedy: "remove the comma", Repair: []source.Edit{{Span: span}}}
		default:
			span := commentRun(text, at)
			fault = SyntaxFault{Span: span, Message: "JSON allows no comments",
				Remedy: "remove the comment", Repair: []source.Edit{{Span: withSurroundingSpace(text, span)}}}
		}
		at = fault.Span.End - 1
		if fault.Message != "" {
			faults = append(faults, fault)
		}
	}
	return repaired, faults
}

// commentRun returns the span of the comment at start and of those that follow it directly. They count as one fault.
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

// repairBackslashes repairs the string that opens at start, in place. The result has the string's span, and a Message
// only if it needed a repair. In a Windows path even "\n" and "\t" are meant literally.
func repairBackslashes(data []byte, start int) SyntaxFault {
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
	fault := SyntaxFault{Span: source.Span{Start: start, End: min(end+1, len(data))}}
	literal := jsontext.Value(data[start:fault.Span.End])
	if len(lone) == 0 || literal.IsValid(jsontext.AllowInvalidUTF8(true)) {
		return fault
	}
	fault.Message, fault.Remedy = "a backslash in a JSON string must be doubled", "double the backslashes"
	isPath := slices.ContainsFunc(lone, func(at int) bool {
		return at >= 2 && data[at-1] == ':' || data[at-1] == '.' || data[at-1] == '%'
	})
	for _, at := range lone {
		escape := jsontext.Value(`"` + string(data[at:min(at+escapeLength(data[at+1]), len(data))]) + `"`)
		if isPath || !escape.IsValid(jsontext.AllowInvalidUTF8(true)) {
			data[at] = '/'
			fault.Repair = append(fault.Repair, source.Insert(at, `\`))
		}
	}
	return fault
}

func escapeLength(letter byte) int {
	if letter == 'u' {
		return len(`\u0000`)
	}
	return len(`\n`)
}
