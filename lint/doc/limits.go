package doc

import (
	"fmt"
	"strings"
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

// limitError is a limit of mcplint's own.
type limitError string

func (e limitError) Error() string { return string(e) }

func tooDeep() limitError {
	return limitError(fmt.Sprintf("values are nested more than %d levels deep", MaxDepth))
}

func tooMany(text string) limitError {
	return limitError(fmt.Sprintf("there are more than %d values", valueLimit(text)))
}

func valueLimit(text string) int { return max(MaxValues, len(text)/bytesPerValue) }

// hasTooManyValues estimates the values of a YAML text, since the library builds them all before it gives one.
// A run of openers alone is cut short by MaxDepth.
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
