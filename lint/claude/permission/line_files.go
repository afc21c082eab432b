package permission

import (
	"path"
	"slices"
	"strings"

	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// access is a file that Claude Code sees a command use.
type access struct {
	// written is the path as the command has it.
	written, path string
	reads, writes bool
	redirection   bool
	// copy is where a source of a plain cp would land. Deny rules for edits see that path in its place.
	copy string
}

// accesses lists the files of a command that runs in dir.
func (c *command) accesses(dir string, folders *Folders) []access {
	var found []access
	add := func(a access) {
		a.path = folders.resolve(dir, literalFolder(a.written))
		if a.path != "/dev/null" {
			found = append(found, a)
		}
	}
	for _, redirect := range c.Redirects {
		operator := strings.TrimLeft(redirect.Operator, ascii.Digits)
		target := c.value(redirect.Target)
		isDescriptor := strings.HasSuffix(operator, "&") && ascii.Only(target, ascii.Digits+"-")
		if !isDescriptor && !strings.HasPrefix(operator, "<<") {
			add(access{written: target, reads: operator == "<", writes: operator != "<", redirection: true})
		}
	}
	layers := c.layers(func(c *command) bool {
		return c.Name() == "env" || slices.Contains(schema.TransparentWrappers, c.Name())
	})
	arguments := layers[len(layers)-1].arguments()
	if len(arguments) > 1 && arguments[0] == "git" && (arguments[1] == "diff" || arguments[1] == "grep") {
		arguments = arguments[1:]
	}
	if len(arguments) == 0 {
		return found
	}
	if known := schema.FindFileCommand(arguments[0]); known != nil {
		operands := pathOperands(known, arguments)
		if arguments[0] == "cd" && len(arguments) == 1 {
			operands = []string{"~"}
		}
		copies := arguments[0] == "cp" && !hasOption(arguments, "-")
		for i, operand := range operands {
			a := access{written: operand, reads: known.Reads, writes: known.Writes || editsInPlace(arguments)}
			if last := len(operands) - 1; copies && i < last {
				a.copy = folders.resolve(dir, path.Join(operands[last], path.Base(operand)))
			}
			add(a)
		}
	}
	return found
}

func (a *access) isPattern() bool { return strings.ContainsAny(a.written, "*?[") }

// backtracks reports whether the path enters a folder and leaves it again, which a link could turn into any place.
func (a *access) backtracks() bool {
	return strings.Contains(strings.TrimLeft(a.written, "./")+"/", "/../")
}

func pathOperands(known *schema.FileCommand, arguments []string) []string {
	var operands []string
	awaitsScript := known.Script != nil && !hasOption(arguments, known.Script...)
	for i, optionsEnd := 1, false; i < len(arguments); i++ {
		switch word := arguments[i]; {
		case !optionsEnd && strings.HasPrefix(word, "-"):
			if arguments[0] == "find" {
				return operands
			}
			optionsEnd = word == "--"
			if slices.Contains(known.Valued, word) {
				i++
			}
		case awaitsScript:
			awaitsScript = false
		default:
			operands = append(operands, word)
		}
	}
	return operands
}
