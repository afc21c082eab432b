package hookscript

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/source"
	"mcplint/schema"
)

// usedUp is the stdin of a program that has read its own code from there.
var usedUp = &value{kind: textKind}

// readStdin takes all that is on stdin.
func (m *machine) readStdin(at place) *value {
	switch {
	case m.stdin == usedUp:
		m.note(EmptyStdin, at, "the program's own code came from there")
		return unknown
	case m.stdin != nil:
		return m.stdin
	case m.stdinRead == always:
		// Code that is given arguments commonly turns to stdin only if there are none.
		isFallback := len(m.arguments) > 1 && m.branched > m.called
		// A function that reads under a condition of its own commonly keeps what it got the first time.
		isCached := at == m.drained && m.returns != nil && m.branched > m.returns.made
		if !isFallback && !isCached {
			m.note(EmptyStdin, at, "it has been read before")
		}
		return unknown
	}
	m.stdinRead, m.facts.ReadsStdin, m.drained = always, true, at
	m.directReads++
	return rawEvent
}

// peekStdin is readStdin for a reader that others may share the data with.
func (m *machine) peekStdin() *value {
	if m.stdin != nil {
		return m.stdin
	}
	m.stdinRead, m.facts.ReadsStdin = maybe, true
	m.directReads++
	return rawEvent
}

// handleFailure follows the code that runs after a failure. If that reads stdin directly, /dev/stdin may well fail.
func (m *machine) handleFailure(run func()) {
	before := m.directReads
	run()
	if m.directReads > before {
		m.facts.Notes = slices.DeleteFunc(m.facts.Notes, func(note Note) bool {
			return note.Kind == Device && note.Text == "/dev/stdin"
		})
	}
}

// standardStream gives the number of a stream that a path such as /dev/stdin opens again, or -1.
func (m *machine) standardStream(path *value, at place) int {
	name, _ := path.known()
	number := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, name)
	if number == 0 && m.stdin == nil || number > 0 && m.streams[number].isHooks() {
		m.note(Device, path.at.or(at), name)
		if number == 0 {
			m.directReads-- // the read that follows is none
		}
	}
	return number
}

// locate makes a path absolute, or gives "".
func (m *machine) locate(path *value) string {
	name, isKnown := path.known()
	if isKnown = isKnown || path.kind == fileKind && !strings.Contains(name, answer.Unknown); !isKnown || name == "" {
		return ""
	}
	if dir, isKnown := m.dir.value.known(); isKnown || filepath.IsAbs(name) {
		return source.Absolute(dir, name)
	}
	return ""
}

// readFile knows the text of a file only where it holds the event, or where its length matters.
func (m *machine) readFile(path *value, at place) *value {
	if path.isNumber("0") || path.is("stdin") || m.standardStream(path, at) == 0 {
		return m.readStdin(at)
	}
	m.pass(path)
	if m.savedAs != "" && path.text == m.savedAs {
		return rawEvent
	}
	m.facts.ReadsFile = true
	if content := m.longFile(m.locate(path)); content != "" {
		return text(answer.Unknown+content, at)
	}
	return unknown
}

// longFile is the text of a file that may be too long for the model, or "".
func (h *Hook) longFile(path string) string {
	if path == "" || !h.Site.CanRead(path) {
		return ""
	}
	info, err := h.Site.FSOf(path).Stat(path)
	if err != nil || info.Size <= schema.MaxHookContext || h.file(path) == nil {
		return ""
	}
	// Twice the limit is past it in any script of writing.
	const enough = 4 * schema.MaxHookContext
	return strings.ToValidUTF8(h.file(path).Text[:min(len(h.file(path).Text), enough)], "")
}

func (m *machine) writeFile(appends bool) {
	m.facts.Appends, m.facts.KeepsState = m.facts.Appends || appends, m.facts.KeepsState || !appends
}
