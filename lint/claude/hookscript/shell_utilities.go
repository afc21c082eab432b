package hookscript

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
)

// utility follows the common programs that say nothing on stderr. It returns nil for any other.
func (in *interpreter) utility(name string, arguments []*value, at place) *value {
	if (name == "jq" || name == "awk") && in.streams[stderr].hookFD == stderr && slices.ContainsFunc(arguments, writesToStderr) {
		in.stderrAt = in.tick()
	}
	switch name {
	case "jq":
		return in.jq(arguments, at)
	case "cat":
		return in.cat(arguments, at)
	case "tee":
		if len(arguments) > 0 {
			in.writeFile(arguments[0].text == "-a")
		}
		input := in.readStdin(at)
		for _, file := range arguments {
			if number := in.standardStream(file, at); number > 0 {
				in.write(number, input, at)
			}
		}
		in.write(stdout, input, at)
	case "grep", "egrep":
		return in.grep(arguments, at)
	case "sed", "awk":
		letters, operands := splitOptions(arguments, "Fv")
		in.facts.CallsOut = in.facts.CallsOut || strings.Contains(letters, "i")
		reads := len(operands) <= 1 && name == "sed" || in.stdin != nil
		return in.textFilter(filterUse{reads: reads, prints: true}, operands, at)
	case "head", "tail", "cut", "wc", "sort", "uniq", "base64":
		valued := ""
		if name == "head" || name == "tail" || name == "cut" {
			valued = "ncdf"
		}
		letters, operands := splitOptions(arguments, valued)
		if name == "head" && len(operands) == 0 && strings.Contains(letters, "c") { // it leaves the rest
			return in.textFilter(filterUse{prints: true}, []*value{in.peekStdin()}, at)
		}
		return in.textFilter(filterUse{reads: len(operands) == 0, prints: true}, operands, at)
	case "tr":
		return in.textFilter(filterUse{reads: true, prints: true}, nil, at)
	case "dirname", "realpath", "readlink":
		path := in.absolutePath(last(arguments))
		if name == "dirname" && path != "" {
			path = directoryOf(path)
		}
		if path == "" {
			return in.textFilter(filterUse{prints: true}, arguments, at)
		}
		in.write(stdout, pathText(path), at)
	case "git":
		return in.repositoryRoot(arguments, at)
	case "mktemp":
		in.facts.KeepsState = true
		in.write(stdout, newText(answer.Unknown+strconv.Itoa(int(in.tick())), at), at) // each name differs
	case "touch", "rm", "mv", "cp", "ln":
		in.facts.KeepsState = true
		return in.textFilter(filterUse{}, arguments, at)
	case "basename", "date", "which":
		return in.textFilter(filterUse{prints: true}, arguments, at)
	case "mkdir", "sleep", "chmod":
		in.facts.CallsOut = in.facts.CallsOut || name == "chmod"
		// A folder that can be made only once is a marker.
		in.facts.KeepsState = in.facts.KeepsState || name == "mkdir" && in.shell.conditionDepth > 0 && len(arguments) == 1
		return in.textFilter(filterUse{}, arguments, at)
	case "command":
		if len(arguments) == 0 || arguments[0].text != "-v" {
			return nil
		}
		return in.textFilter(filterUse{prints: in.streams[stdout].captured != nil}, nil, at)
	default:
		return nil
	}
	return unknownStatus
}

// writesToStderr reports whether a program of jq or awk writes to stderr.
func writesToStderr(program *value) bool {
	return anyof.Substring(program.text, "halt_error", "error(", "| stderr", "/dev/stderr", ">&2")
}

// filterUse says which standard streams a filter uses.
type filterUse struct{ reads, prints bool }

// textFilter follows a program whose output is made from its operands, and from stdin if it reads that.
func (in *interpreter) textFilter(use filterUse, operands []*value, at place) *value {
	if use.reads {
		operands = append(operands, in.readStdin(at))
	}
	result := derived(operands...)
	// What is filtered may be JSON still.
	if use.reads && mayBeJSON(last(operands)) && !last(operands).isEvent() {
		result = opaque
	}
	if use.prints {
		in.write(stdout, result, at)
	}
	return unknownStatus.withMissing(result.missing)
}

func (in *interpreter) cat(arguments []*value, at place) *value {
	_, files := splitOptions(arguments, "")
	if len(files) == 0 || files[0].text == "-" {
		if to := in.streams[stdout]; to == (stream{}) && in.stdin == nil && in.stdinRead == always {
			return success // it only drains stdin
		}
		in.write(stdout, in.readStdin(at), at)
		return success
	}
	for _, file := range files {
		content := in.readFile(file, at)
		if content == unknown && in.streams[stdout].hookFD == stdout {
			in.mayAnswer = true
		}
		in.write(stdout, content, at)
	}
	return unknownStatus
}

// repositoryRoot follows "git rev-parse --show-toplevel", by which many hooks find their scripts. It returns nil for
// any other use of git.
func (in *interpreter) repositoryRoot(arguments []*value, at place) *value {
	repo := in.Site.File.Root.Repo
	asks := len(arguments) == 2 && arguments[0].text == "rev-parse" && arguments[1].text == "--show-toplevel"
	if dir, isKnown := in.dir.value.knownText(); !asks || !isKnown || repo == "" || !source.Within(repo, dir) {
		return nil
	}
	in.write(stdout, pathText(repo), at)
	return success
}
