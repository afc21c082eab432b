package shell

import (
	"slices"
	"strings"
)

// RunsWhatFollows reports whether any code can be run by adding words to these: they end in a wrapper, in an
// interpreter, or in a runner of any package. A tool with a job of its own, such as npm, is none by its name alone.
func RunsWhatFollows(words []string) bool {
	const added = "\x00"
	inner := Exec(append(slices.Clip(words), added, added)...).Commands[0].Unwrapped()
	var rest []string
	for _, word := range inner.Words[1:] {
		if text := word.Text(); text != added && text != "-y" && text != "--yes" {
			rest = append(rest, text)
		}
	}
	program, given := strings.ToLower(inner.Program()), strings.Join(rest, " ")
	switch known := findLauncher(inner.Program()); {
	case program == added:
		return len(words) > 0
	case program == "cmd":
		return given == "" || strings.EqualFold(strings.TrimLeft(given, "/"), "c")
	case program == "uvx", program == "pipx" && given == "run":
		return program == "pipx" || given == ""
	case known == nil:
		return false
	case len(rest) == 0:
		return known.verbs == nil
	case known.starts:
		if known.verbs != nil && !slices.Contains(known.verbs, rest[0]) {
			return false
		}
		rest = rest[count(known.verbs != nil):]
		return len(rest) == 0 || RunsWhatFollows(rest)
	}
	return slices.Contains([]string{"-c", "-lc", "-e", "--eval", "-command", "eval"}, strings.ToLower(given))
}

// MayRunOthers rules out, at little cost, a first word with which RunsWhatFollows is never true.
func MayRunOthers(word string) bool {
	program := ProgramName(word)
	isSpecial := slices.Contains([]string{"cmd", "uvx", "pipx"}, strings.ToLower(program))
	return isSpecial || findWrapper(program) != nil || findLauncher(program) != nil
}
