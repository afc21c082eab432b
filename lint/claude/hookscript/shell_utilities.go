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
func (m *machine) utility(name string, arguments []*value, at place) *value {
	if (name == "jq" || name == "awk") && m.streams[stderr].hooks == stderr && slices.ContainsFunc(arguments, complains) {
		m.stderr = m.tick()
	}
	switch name {
	case "jq":
		return m.jq(arguments, at)
	case "cat":
		return m.cat(arguments, at)
	case "tee":
		if len(arguments) > 0 {
			m.writeFile(arguments[0].text == "-a")
		}
		input := m.readStdin(at)
		for _, file := range arguments {
			if number := m.standardStream(file, at); number > 0 {
				m.write(number, input, at)
			}
		}
		m.write(stdout, input, at)
	case "grep", "egrep":
		return m.grep(arguments, at)
	case "sed", "awk":
		letters, operands := options(arguments, "Fv")
		m.facts.CallsOut = m.facts.CallsOut || strings.Contains(letters, "i")
		reads := len(operands) <= 1 && name == "sed" || m.stdin != nil
		return m.filter(filterUse{reads: reads, prints: true}, operands, at)
	case "head", "tail", "cut", "wc", "sort", "uniq", "base64":
		valued := ""
		if name == "head" || name == "tail" || name == "cut" {
			valued = "ncdf"
		}
		letters, operands := options(arguments, valued)
		if name == "head" && len(operands) == 0 && strings.Contains(letters, "c") { // it leaves the rest
			return m.filter(filterUse{prints: true}, []*value{m.peekStdin()}, at)
		}
		return m.filter(filterUse{reads: len(operands) == 0, prints: true}, operands, at)
	case "tr":
		return m.filter(filterUse{reads: true, prints: true}, nil, at)
	case "dirname", "realpath", "readlink":
		path := m.locate(last(arguments))
		if name == "dirname" && path != "" {
			path = directoryOf(path)
		}
		if path == "" {
			return m.filter(filterUse{prints: true}, arguments, at)
		}
		m.write(stdout, pathText(path), at)
	case "git":
		return m.repositoryRoot(arguments, at)
	case "mktemp":
		m.facts.KeepsState = true
		m.write(stdout, text(answer.Unknown+strconv.Itoa(int(m.tick())), at), at) // each name differs
	case "touch", "rm", "mv", "cp", "ln":
		m.facts.KeepsState = true
		return m.filter(filterUse{}, arguments, at)
	case "basename", "date", "which":
		return m.filter(filterUse{prints: true}, arguments, at)
	case "mkdir", "sleep", "chmod":
		m.facts.CallsOut = m.facts.CallsOut || name == "chmod"
		// A folder that can be made only once is a marker.
		m.facts.KeepsState = m.facts.KeepsState || name == "mkdir" && m.shell.tested > 0 && len(arguments) == 1
		return m.filter(filterUse{}, arguments, at)
	case "command":
		if len(arguments) == 0 || arguments[0].text != "-v" {
			return nil
		}
		return m.filter(filterUse{prints: m.streams[stdout].captured != nil}, nil, at)
	default:
		return nil
	}
	return anyStatus
}

// complains reports whether a program of jq or awk writes to stderr.
func complains(program *value) bool {
	return anyof.Substring(program.text, "halt_error", "error(", "| stderr", "/dev/stderr", ">&2")
}

// filterUse says which standard streams a filter uses.
type filterUse struct{ reads, prints bool }

// filter follows a program whose output is made from its operands, and from stdin if it reads that.
func (m *machine) filter(use filterUse, operands []*value, at place) *value {
	if use.reads {
		operands = append(operands, m.readStdin(at))
	}
	result := derived(operands...)
	// What is filtered may be JSON still.
	if use.reads && mayBeJSON(last(operands)) && !last(operands).isEvent() {
		result = foreign
	}
	if use.prints {
		m.write(stdout, result, at)
	}
	return anyStatus.missing(result.miss)
}

func (m *machine) cat(arguments []*value, at place) *value {
	_, files := options(arguments, "")
	if len(files) == 0 || files[0].text == "-" {
		if to := m.streams[stdout]; to == (stream{}) && m.stdin == nil && m.stdinRead == always {
			return success // it only drains stdin
		}
		m.write(stdout, m.readStdin(at), at)
		return success
	}
	for _, file := range files {
		content := m.readFile(file, at)
		if content == unknown && m.streams[stdout].hooks == stdout {
			m.mayAnswer = true
		}
		m.write(stdout, content, at)
	}
	return anyStatus
}

// repositoryRoot follows "git rev-parse --show-toplevel", by which many hooks find their scripts. It returns nil for
// any other use of git.
func (m *machine) repositoryRoot(arguments []*value, at place) *value {
	repo := m.Site.File.Root.Repo
	asks := len(arguments) == 2 && arguments[0].text == "rev-parse" && arguments[1].text == "--show-toplevel"
	if dir, isKnown := m.dir.value.known(); !asks || !isKnown || repo == "" || !source.Within(repo, dir) {
		return nil
	}
	m.write(stdout, pathText(repo), at)
	return success
}
