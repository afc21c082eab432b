package command

import (
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/shell"
)

// Need is a program that a command calls, itself or through its scripts.
type Need struct {
	Program string
	// Certain means that the command cannot run without it. Otherwise it is called only on some paths.
	Certain bool
	// LookedFor means that the command asks first whether the program is there.
	LookedFor bool
}

// oftenMissing are the programs that scripts take for granted, and that many systems lack. Any other name in a script
// may be a function.
var oftenMissing = []string{
	"bc", "bun", "bunx", "deno", "flock", "jq", "mapfile", "node", "npx", "perl", "pwsh", "python", "python3",
	"readarray", "rg", "ruby", "timeout", "uv", "uvx", "yq",
}

// Needs lists a line's first program, the interpreters in its scripts' shebangs, and then the programs of oftenMissing
// that it calls. It skips lines that set their own PATH.
func Needs(line *shell.Line, scripts []Script) (needs []Need) {
	if slices.Contains(line.Assigned, "PATH") {
		return nil
	}
	add := func(need Need) {
		isSame := func(other Need) bool { return other.Program == need.Program }
		if need.Program != "" && !slices.ContainsFunc(needs, isSame) {
			needs = append(needs, need)
		}
	}
	add(Need{Program: firstProgram(line), Certain: true})
	lines := slices.Collect(line.Lines())
	for _, script := range scripts {
		if script.Source == nil {
			continue
		}
		interpreter := script.Interpreter
		if interpreter == "" {
			interpreter = shell.Shebang(script.Source.Text)
			add(Need{Program: interpreter, Certain: true})
		}
		if shell.IsShell(shell.ProgramName(interpreter)) {
			lines = append(lines, shell.Parse(script.Source.Text))
		}
	}
	for _, line := range lines {
		for _, program := range laterPrograms(line) {
			add(Need{Program: program, LookedFor: looksFor(line.Text, program)})
		}
	}
	return needs
}

func looksFor(text, program string) bool {
	return anyof.Substring(text, "-v "+program, "which "+program, "type "+program, "hash "+program, `-v "$`)
}

// firstProgram is the program that a line is sure to need, or "". Later ones may be guarded or defined by it.
func firstProgram(line *shell.Line) string {
	if len(line.Commands) == 0 {
		return ""
	}
	first := line.Commands[0]
	if len(first.Words) == 0 || !first.Words[0].IsLiteral() || IsBuiltin(first.Name()) {
		return ""
	}
	if opensLine := strings.TrimSpace(line.Text[:first.Span.Start]) == ""; !opensLine || first.Fallback != nil {
		return ""
	}
	return first.Name()
}

// IsBuiltin reports whether a recent bash runs a command itself.
func IsBuiltin(name string) bool {
	const builtins = " . : [ [[ alias builtin cd command declare echo eval exec exit export false getopts hash kill " +
		"let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test trap " +
		"true type typeset ulimit umask unalias unset wait "
	return strings.Contains(builtins, " "+name+" ")
}

// laterPrograms lists the programs of oftenMissing that a line runs without a fallback. It is nil if the line sets
// PATH.
func laterPrograms(line *shell.Line) (programs []string) {
	if slices.Contains(line.Assigned, "PATH") {
		return nil
	}
	for _, simple := range line.Commands {
		hasStandIn := simple.Fallback != nil && slices.Contains(oftenMissing, simple.Fallback.Name())
		for _, name := range []string{simple.Name(), simple.Unwrapped().Name()} {
			if slices.Contains(oftenMissing, name) && !hasStandIn {
				programs = append(programs, name)
			}
		}
	}
	return programs
}
