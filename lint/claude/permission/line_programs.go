package permission

import (
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// isOpaque reports whether the command can do things that Claude Code lets no wildcard approve. That includes find with
// a glob, since a file name could be taken for an action.
func (c *command) isOpaque() bool {
	return isOpaque(c.arguments()) || c.Name() == "find" && slices.ContainsFunc(c.Words, c.expands)
}

func isOpaque(arguments []string) bool {
	if len(arguments) == 0 {
		return false
	}
	joined := strings.Join(arguments, " ")
	switch arguments[0] {
	case "find":
		return slices.ContainsFunc(arguments, func(word string) bool {
			return slices.Contains(schema.FindActions, word)
		})
	case "awk":
		_, printed, _ := strings.Cut(joined, "print")
		return hasOption(arguments, "-f") || strings.Contains(joined, "system(") || strings.Contains(printed, "|") ||
			strings.Contains(joined, "| getline")
	case "jq":
		return hasOption(arguments, "-f", "--from-file", "--rawfile", "--slurpfile") ||
			strings.Contains(joined, "system(")
	case "export":
		return strings.Contains(strings.ReplaceAll(joined, "$HOME", ""), "$")
	}
	return slices.Contains(schema.OpaqueCommands, arguments[0])
}

// expands reports whether the shell replaces the word by the names of files.
func (c *command) expands(word shell.Word) bool {
	return slices.ContainsFunc(word.Parts, func(part shell.Part) bool {
		written := part.Span.In(c.line)
		return part.Quoting == shell.Unquoted &&
			(firstUnescaped(written, '*') >= 0 || firstUnescaped(written, '?') >= 0)
	})
}

// onlyReads reports whether the command runs without any rule.
func (c *command) onlyReads() bool {
	c = c.innermost()
	arguments := c.arguments()
	if c.Name() == "xargs" {
		inner := c.Unwrap()
		if inner == nil {
			return true
		}
		ownWords := arguments[:len(c.Words)-len(inner.Words)]
		return slices.Contains(schema.ReadOnlyUnderXargs, inner.Name()) && !joinsValue(ownWords)
	}
	computed := func(word shell.Word) bool { return !word.IsLiteral() && !strings.Contains(word.Text(), "$HOME") }
	if len(arguments) == 0 || !c.isHarmless() || c.isOpaque() || slices.ContainsFunc(c.Words, computed) {
		return false
	}
	if slices.Contains(schema.ReadOnlyLines, strings.Join(arguments, " ")) {
		return true
	}
	known := schema.FindFileCommand(arguments[0])
	readsFiles := known != nil && !known.Writes
	mayOnlyRead := readsFiles || arguments[0] == "git" || slices.Contains(schema.ReadOnlyCommands, arguments[0])
	return mayOnlyRead && argumentsOnlyRead(arguments)
}

// argumentsOnlyRead checks the programs that can also write, or show the environment.
func argumentsOnlyRead(arguments []string) bool {
	// Where Claude Code reads the options, it takes even a quoted "$" for a variable.
	noDollar := !strings.Contains(strings.Join(arguments, " "), "$")
	switch options, operands := splitOptions(arguments); arguments[0] {
	case "awk":
		return false
	case "git":
		return noDollar && !joinsValue(options) && gitOnlyReads(arguments[1:])
	case "egrep", "fgrep", "grep", "ls", "printf", "rg":
		return noDollar
	case "sed":
		return printsLines(options, operands) ||
			noDollar && len(operands) == 1 && substitutes(options, operands[0], "-E", "-r")
	case "jq":
		return !slices.ContainsFunc(operands, func(word string) bool {
			return strings.Contains(strings.ToLower(word), "env")
		})
	case "fd":
		return !hasOption(options, "-x", "-X", "--exec")
	case "sort", "tree":
		return !hasOption(options, "-o", "--output") && !joinsValue(options)
	case "uniq", "hostname":
		return sliceutil.All(operands, func(word string) bool { return ascii.Only(word, ascii.Digits) })
	}
	return true
}

// splitOptions splits the words after the program into those that start with "-" and the others.
func splitOptions(arguments []string) (options, operands []string) {
	for _, word := range arguments[1:] {
		if strings.HasPrefix(word, "-") {
			options = append(options, word)
		} else {
			operands = append(operands, word)
		}
	}
	return options, operands
}

// joinsValue finds an option such as -k2, which Claude Code does not take for one that it knows.
func joinsValue(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return len(word) > 2 && word[0] == '-' && !strings.ContainsAny(word[1:2], ascii.Digits+"-") &&
			strings.ContainsAny(word[2:], ascii.Digits+"{,:")
	})
}

// printsLines recognises sed -n '1,5p;9p'.
func printsLines(options, operands []string) bool {
	return strings.Trim(strings.Join(options, ""), "-Er") == "n" && len(operands) > 0 &&
		strings.HasSuffix(operands[0], "p") && ascii.Only(operands[0], ascii.Digits+",;p")
}

// substitutes knows a script of sed that is one s/a/b/, with no options but the permitted ones.
func substitutes(options []string, script string, permitted ...string) bool {
	fields := strings.Split(script, "/")
	isSubstitution := len(fields) == 4 && fields[0] == "s" && ascii.Only(fields[3], ascii.Digits+"gpiImM")
	return isSubstitution && !strings.ContainsAny(script, "{};") &&
		sliceutil.All(options, func(option string) bool { return slices.Contains(permitted, option) })
}

// onlyEdits reports whether the command is one that the mode acceptEdits approves within the working folders.
func (c *command) onlyEdits() bool {
	switch arguments := c.arguments(); c.Name() {
	case "cp", "mkdir", "rm", "rmdir", "touch":
		return true
	case "sed":
		options, operands := splitOptions(arguments)
		return len(operands) > 0 && substitutes(options, operands[0], "-E", "-r", "-i")
	}
	return false
}

func gitOnlyReads(arguments []string) bool {
	if len(arguments) > 0 && (arguments[0] == "branch" || arguments[0] == "tag") {
		return hasOption(arguments, "-l", "--list", "--contains", "--merged") ||
			sliceutil.All(arguments[1:], func(word string) bool { return strings.HasPrefix(word, "-") })
	}
	joined := strings.Join(arguments, " ") + " "
	return !hasOption(arguments, "--output") &&
		slices.ContainsFunc(schema.ReadOnlyGit, func(verb string) bool { return strings.HasPrefix(joined, verb+" ") })
}

func editsInPlace(arguments []string) bool {
	return arguments[0] == "sed" && hasOption(arguments, "-i", "--in-place")
}

// hasOption also finds an option that is joined with its value.
func hasOption(arguments []string, options ...string) bool {
	return slices.ContainsFunc(arguments, func(word string) bool { return anyof.Prefix(word, options...) })
}
