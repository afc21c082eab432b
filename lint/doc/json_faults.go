package doc

import (
	"strconv"
	"strings"
	"unicode"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

const mergeConflict = "a merge conflict is still marked here"

// describeFault rewords the parser's message about the error at offset for a user.
func describeFault(text string, offset int, message string) *SyntaxFault {
	fault := &SyntaxFault{Span: restOfLine(text, offset)}
	rest := fault.Span.In(text)
	found := rest[:source.Characters.Offset(rest, 1)]
	has := func(part string) bool { return strings.Contains(message, part) }
	switch afterValue := has("after object value") || has("after array element"); {
	case anyof.Prefix(rest, "<<<<<<<", "=======", ">>>>>>>"):
		fault.Message = mergeConflict
	case strings.HasPrefix(rest, "```"):
		fault.Message = "a Markdown fence was pasted with the JSON"
	case has("in string") || has("escape"):
		fault.Message = stringFault(rest)
	case strings.ContainsFunc(found, func(r rune) bool { return !unicode.IsPrint(r) }):
		fault.Message = "an invisible character, " + strconv.QuoteToASCII(found) + ", stands outside a string"
	case found == "'" || strings.ContainsAny(found, "“”‘’`"):
		fault.Message = "JSON takes only straight double quotes, not " + found
	case afterValue && (found == "}" || found == "]"):
		fault.Message = Quote(found) + " does not match the bracket that is open"
	case afterValue && found == ":":
		fault.Message = "a colon cannot follow a value; a comma or a bracket may be missing before it"
	case afterValue && startsOwnValue(text, offset):
		end := len(strings.TrimRight(text[:offset], whitespace))
		fault.Message = "a comma is missing before this"
		// Two strings side by side in a list may be meant as one.
		if has("after object value") || strings.Contains(text[end:offset], "\n") {
			fault.Remedy, fault.Repair = "add the comma", []source.Edit{source.Insert(end, ",")}
		}
	case has("in number"), afterValue && text[offset-1] == '0' && ascii.Only(found, ascii.Digits):
		fault.Message = "this is not a number as JSON writes one"
	case afterValue:
		fault.Message = "the value has ended before this; a quote within a string must be written as \\\""
	case has("after object name"):
		fault.Message = "a colon is missing after the key"
	case has("object member name must be a string"), expectsKey(text, offset):
		fault.Message = "a key in double quotes must stand here"
	case strings.ContainsAny(found, ",:}]"):
		fault.Message = "a value is missing before " + Quote(found)
	default:
		fault.Message = "this is not a JSON value; text needs double quotes, and true, false and null are in lower case"
	}
	return fault
}

// startsOwnValue tells a value that only lacks a comma before it from the rest of a string that a stray quote has
// ended.
func startsOwnValue(text string, offset int) bool {
	return strings.IndexByte(whitespace+"}]", text[offset-1]) >= 0 && strings.IndexByte(`"{[`, text[offset]) >= 0
}

func expectsKey(text string, offset int) bool {
	cursor := CursorInJSON(text[:offset], offset)
	return cursor.Node != nil && cursor.OnKey
}

func stringFault(rest string) string {
	switch {
	case rest == "":
		return "the string does not end on its line; close it, or write a line break as \\n"
	case rest[0] == '\\':
		return "JSON knows no such escape; a backslash must be doubled"
	}
	return "a tab or another control character in a string must be written as an escape, such as \\t"
}
