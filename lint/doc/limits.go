package doc

import (
	"fmt"
	"strings"

	"mcplint/lint/source"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 200

// A node takes some fifty times the memory of the shortest value, so a limit on bytes is not enough.
const (
	// MaxValues is the most values that are read of a text.
	MaxValues = 300_000
	// A text with this many bytes for each value may have more, as a long ~/.claude.json does.
	bytesPerValue = 32
)

// limitError reports that a text exceeds one of mcplint's own limits.
type limitError string

func (e limitError) Error() string { return string(e) }

func (e limitError) faultAt(span source.Span) *SyntaxFault {
	return &SyntaxFault{Span: span, Message: string(e), PastLimit: true}
}

func tooDeep() limitError {
	return limitError(fmt.Sprintf("values are nested more than %d levels deep", MaxDepth))
}

func tooMany(text string) limitError {
	return limitError(fmt.Sprintf("there are more than %d values", valueLimit(text)))
}

func valueLimit(text string) int { return max(MaxValues, len(text)/bytesPerValue) }

// hasTooManyValues estimates the number of values in YAML or TOML before it is parsed, since the YAML library builds
// them all at once. Opening brackets count only up to MaxDepth for each separator.
func hasTooManyValues(text string) bool {
	if len(text) <= MaxValues {
		return false
	}
	count := func(marks ...string) (total int) {
		for _, mark := range marks {
			total += strings.Count(text, mark)
		}
		return total
	}
	separators := count(",") + max(count("\n"), count("\r"))
	return separators+min(count("[", "{", "- ", "? "), separators*MaxDepth) > valueLimit(text)
}
