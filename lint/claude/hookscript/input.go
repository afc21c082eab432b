package hookscript

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/source"
	"mcplint/schema"
)

// consumedStdin is the stdin of a program that has read its own code from there.
var consumedStdin = &value{kind: textKind}

// readStdin takes all that is on stdin.
func (in *interpreter) readStdin(at place) *value {
	switch {
	case in.stdin == consumedStdin:
		in.note(EmptyStdin, at, "the program's own code came from there")
		return unknown
	case in.stdin != nil:
		return in.stdin
	case in.stdinRead == always:
		// Code that is given arguments commonly turns to stdin only if there are none.
		isFallback := len(in.arguments) > 1 && in.branchedAt > in.calledAt
		// A function that reads under a condition of its own commonly keeps what it got the first time.
		isCached := at == in.stdinReadAt && in.returns != nil && in.branchedAt > in.returns.createdAt
		if !isFallback && !isCached {
			in.note(EmptyStdin, at, "it has been read before")
		}
		return unknown
	}
	in.stdinRead, in.facts.ReadsStdin, in.stdinReadAt = always, true, at
	in.directReads++
	return rawEvent
}

// peekStdin is readStdin for a reader that others may share the data with.
func (in *interpreter) peekStdin() *value {
	if in.stdin != nil {
		return in.stdin
	}
	in.stdinRead, in.facts.ReadsStdin = maybe, true
	in.directReads++
	return rawEvent
}

// handleFailure follows the code that runs after a failure. If that reads stdin directly, /dev/stdin may well fail.
func (in *interpreter) handleFailure(run func()) {
	before := in.directReads
	run()
	if in.directReads > before {
		in.facts.Notes = slices.DeleteFunc(in.facts.Notes, func(note Note) bool {
			return note.Kind == Device && note.Text == "/dev/stdin"
		})
	}
}

// standardStream gives the number of a stream that a path such as /dev/stdin opens again, or -1.
func (in *interpreter) standardStream(path *value, at place) int {
	name, _ := path.knownText()
	number := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, name)
	if number == 0 && in.stdin == nil || number > 0 && in.streams[number].isHookOutput() {
		in.note(Device, path.at.or(at), name)
		if number == 0 {
			in.directReads-- // the read that follows is none
		}
	}
	return number
}

// absolutePath makes a path absolute, or gives "".
func (in *interpreter) absolutePath(path *value) string {
	name, isKnown := path.knownText()
	if isKnown = isKnown || path.kind == fileKind && !strings.Contains(name, answer.Unknown); !isKnown || name == "" {
		return ""
	}
	if dir, isKnown := in.dir.value.knownText(); isKnown || filepath.IsAbs(name) {
		return source.Absolute(dir, name)
	}
	return ""
}

// readFile knows the text of a file only where it holds the event, or where its length matters.
func (in *interpreter) readFile(path *value, at place) *value {
	if path.isNumber("0") || path.isLibrary("stdin") || in.standardStream(path, at) == 0 {
		return in.readStdin(at)
	}
	in.noteEscape(path)
	if in.eventFile != "" && path.text == in.eventFile {
		return rawEvent
	}
	in.facts.ReadsFile = true
	if content := in.longFile(in.absolutePath(path)); content != "" {
		return newText(answer.Unknown+content, at)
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

func (in *interpreter) writeFile(appends bool) {
	in.facts.Appends, in.facts.KeepsState = in.facts.Appends || appends, in.facts.KeepsState || !appends
}
