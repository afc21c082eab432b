package shell

import (
	"path"
	"slices"
	"strings"
)

// Script is a file that a command runs.
type Script struct {
	Word
	// Interpreter is the program that reads the file, or "" if it is run by its path.
	Interpreter string
	// Dir is the folder that an option such as --directory changes to first.
	Dir *Word
}

// Scripts lists the files that the command runs: its program if that is a path or a script's name,
// and then the file that it gives to an interpreter, directly or through a runner such as uv or npx.
func (c *Command) Scripts() []Script {
	c = c.Unwrapped()
	var scripts []Script
	if name := c.Name(); strings.Contains(name, "/") || HasScriptExtension(name) {
		scripts = append(scripts, Script{Word: c.Words[0]})
	}
	var dir *Word
	for known := findRunner(c.Program()).launcher; known != nil; {
		words := known.operands(c.Words[1:], &dir)
		if len(words) == 0 {
			break
		}
		started := &Command{Words: words}
		if next := findRunner(started.Program()).launcher; known.runsProgram && next != nil {
			c, known = started, next
			continue
		}
		if known.takesAsFile(words[0]) {
			scripts = append(scripts, Script{words[0], c.Program(), dir})
		}
		break
	}
	return scripts
}

// Dir is the folder that a runner is told to change to, or nil.
func (c *Command) Dir() (dir *Word) {
	c = c.Unwrapped()
	if known := findRunner(c.Program()).launcher; known != nil {
		known.operands(c.Words[1:], &dir)
	}
	return dir
}

func (l *launcher) takesAsFile(word Word) bool {
	_, text, _ := word.SplitPath() // the colon of a leading ${NAME:-default} does not make a URL
	const afterDrive = 1           // the colon of C:
	switch {
	case strings.LastIndex(text, ":") > afterDrive, strings.HasPrefix(text, "@"): // a URL or a package
		return false
	case l.runsProgram:
		return l.names[0] == "uv" && path.Ext(text) == ".py"
	}
	return HasScriptExtension(text) || strings.Contains(text, "/")
}

// operands skips the launcher's options and verb. It returns nothing if no file or program follows.
func (l *launcher) operands(words []Word, dir **Word) []Word {
	verbSeen := l.verbs == nil
	for ; len(words) > 0; words = words[1:] {
		text := words[0].Text()
		option, value, joined := strings.Cut(text, "=")
		switch {
		case !verbSeen && slices.Contains(l.verbs, text):
			verbSeen = true
		case !isOption(text) && (verbSeen || l.runsFile):
			return words
		case !isOption(text), text == "-", l.isInline(option):
			return nil
		case slices.Contains(l.chdir, option) && joined:
			*dir = new(execWord(value))
		case slices.Contains(l.chdir, option) && len(words) > 1:
			words = words[1:]
			*dir = &words[0]
		case slices.Contains(l.withValue, text) && len(words) > 1:
			words = words[1:]
		}
	}
	return nil
}

// isInline also knows short options that are run together, as in perl -ne and bash -lc.
func (l *launcher) isInline(option string) bool {
	const longestCluster = len("-euxc")
	isShort := len(option) <= longestCluster && !strings.HasPrefix(option, "--")
	clustered := isShort && !slices.Contains(l.withValue, option)
	return slices.ContainsFunc(l.inline, func(inline string) bool {
		return inline == option || clustered && len(inline) == len("-c") && strings.Contains(option, inline[1:])
	})
}
