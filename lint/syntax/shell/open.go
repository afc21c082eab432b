package shell

import (
	"slices"
	"strings"
)

// RunsWhatFollows reports whether any code can be run by adding words to the start of a command: it ends in a wrapper,
// in an interpreter, or in a runner of any package. A tool with a job of its own, such as npm, is none by its name
// alone. language is the LanguageOf that interpreter or runner.
func RunsWhatFollows(start string) (runs bool, language string) {
	first, _, _ := strings.Cut(start, " ")
	if program := ProgramName(first); findRunner(program) == (runner{}) && !isCmd(program) {
		return false, ""
	}
	const added = "\x00"
	inner := Exec(append(strings.Fields(start), added, added)...).Commands[0].Unwrapped()
	var rest []string
	for _, word := range inner.Words[1:] {
		if text := word.Text(); !slices.Contains([]string{added, "-y", "--yes", "--"}, text) {
			rest = append(rest, text)
		}
	}
	language = LanguageOf(inner.Program())
	given := strings.ToLower(strings.Join(rest, " "))
	switch known := findRunner(inner.Program()).launcher; {
	case isCmd(inner.Program()):
		return given == "" || strings.TrimLeft(given, "/") == "c", ""
	case known == nil:
		return inner.Program() == added, ""
	case len(rest) == 0:
		return known.verbs == nil, language
	case !known.starts:
		return slices.Contains([]string{"-c", "-lc", "-e", "--eval", "-command", "eval"}, given), language
	case known.verbs == nil:
		return RunsWhatFollows(strings.Join(rest, " "))
	case !slices.Contains(known.verbs, rest[0]):
		return false, ""
	case len(rest) == 1:
		return true, language
	}
	return RunsWhatFollows(strings.Join(rest[1:], " "))
}

func isCmd(program string) bool { return strings.EqualFold(program, "cmd") }
