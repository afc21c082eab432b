package hookscript

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude/answer"
)

// process is what belongs to one running program.
type process struct {
	// stdin is nil for the hook's own.
	stdin   *value
	streams [10]stream
	// exits is where the program's end leads, and status what it would exit with.
	exits  *junction
	status *cell
	// dir holds the working folder, and environment the variables.
	dir         *cell
	environment *scope
	// arguments start with the script's path.
	arguments []*value
	// called is when the program or the shell function was given them.
	called int32

	tries []*attempt
	// later are the callbacks that run once the main code has ended. inPromise means that they run at once.
	later     []func()
	inPromise bool
	modules   map[string]*value
	// logsToStdout means that Python's logging has been sent there.
	logsToStdout bool

	shell shellProcess
}

// snapshot is the state in which a status was chosen, which may be long before it is used.
type snapshot struct {
	state
	clock int32
}

// chosen ties a status to the current state, so that it keeps its own prints when paths meet.
func (m *machine) chosen(status *value) *value {
	return m.each(status, func(status *value) *value {
		tied := *status
		tied.when = &snapshot{m.since(status.when), m.tick()}
		return &tied
	})
}

// returnedStatus is chosen for what a function returns. A 2 right after a message is meant to be exited with.
func (m *machine) returnedStatus(status *value) *value {
	if status.text == "2" && m.said != nil {
		m.note(BlockingExit, status.at, "")
	}
	return m.chosen(status)
}

// since is the state of a path that has passed the snapshot, as far as that can be told.
func (m *machine) since(when *snapshot) state {
	if when == nil {
		return m.state
	}
	s := when.state
	if m.stderr > when.clock {
		s.stderr = m.stderr
	}
	if m.lastText != nil && m.lastText.clock > when.clock {
		s.lastText = m.lastText
	}
	if m.answer != nil && m.answer.clock > when.clock {
		s.answer = m.answer
	}
	if m.said != nil && m.said.clock > when.clock {
		s.said = m.said
	}
	for _, printed := range m.answers {
		if printed.clock > when.clock {
			s.answers = append(slices.Clip(s.answers), printed)
		}
	}
	s.mayAnswer = s.mayAnswer || m.mayAnswer
	return s
}

// returned marks the statuses that a call or a process has given as current: what other paths through it printed
// is not theirs.
func (m *machine) returned(result *value, j *junction) *value {
	for _, item := range result.alternatives() {
		if item.when != nil && item.when.clock > j.made {
			item.when.clock = m.tick()
		}
	}
	return result
}

// exit ends the current process.
func (m *machine) exit(status *value, at place) {
	status = m.chosen(m.each(status, func(status *value) *value {
		if status.kind == numberKind && status.text == "2" {
			m.note(BlockingExit, cmpPlace(status.at, at), "")
		}
		placed := *status
		placed.at = cmpPlace(status.at, at)
		return &placed
	}))
	for _, try := range slices.Backward(m.tries) {
		if try.catchesExit {
			m.arrive(try.thrown, status)
		}
	}
	m.arrive(m.exits, status)
}

// inProcess follows code in a process of its own, and gives its status.
func (m *machine) inProcess(run func()) *value {
	outer, outerFrame := m.process, m.frame
	m.exits = m.fork()
	m.status, m.dir = &cell{value: success, made: m.clock}, &cell{value: outer.dir.value, made: m.clock}
	m.tries, m.later, m.inPromise, m.returns, m.breaks, m.continues = nil, nil, false, nil, nil, nil
	run()
	for i := 0; i < len(m.later); i++ {
		m.later[i]()
	}
	if !m.ended {
		m.exit(m.status.value, place{unit: m.unit})
	}
	status := m.close(m.exits, nil)
	m.process, m.frame = outer, outerFrame
	return status
}

// finish records the ways in which the whole hook ends.
func (m *machine) finish(status *value) {
	for _, status := range status.alternatives() {
		s := m.since(status.when)
		exit := &Exit{
			Location: status.at.resolve(), Status: AnyStatus, Stdout: s.lastText, Said: s.said, Answer: s.answer,
			HasStderr: s.stderr != 0, MayAnswer: s.mayAnswer,
		}
		if number, err := strconv.Atoi(status.text); err == nil {
			exit.Status = number
		} else if status.kind == numberKind {
			exit.Status = ProgramStatus
		}
		m.facts.Exits = append(m.facts.Exits, exit)
		if open := s.unfinished; open != nil && !s.mayAnswer && lacksOnlyABrace(open.text) {
			broken := &Answer{Print: Print{Text: open.text, at: open.at}, Exits: []*Exit{exit}}
			m.facts.Answers = append(m.facts.Answers, broken)
		}
		for _, printed := range s.answers {
			printed.Exits = append(printed.Exits, exit)
		}
	}
}

// lacksOnlyABrace reports whether an unfinished object looks finished, and has no unknown part that could finish it.
func lacksOnlyABrace(text string) bool {
	outsideStrings := strings.ReplaceAll(text, answer.Unknown+`"`, "")
	return strings.HasSuffix(strings.TrimSpace(text), "}") && !strings.Contains(outsideStrings, answer.Unknown)
}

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
	if run(); m.directReads > before {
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
		m.note(Device, cmpPlace(path.at, at), name)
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
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	if dir, isKnown := m.dir.value.known(); isKnown {
		return filepath.Join(dir, name)
	}
	return ""
}

// readFile knows the text of a file only where its length matters.
func (m *machine) readFile(path *value, at place) *value {
	if path.kind == numberKind && path.text == "0" || path.is("stdin") || m.standardStream(path, at) == 0 {
		return m.readStdin(at)
	}
	m.pass(path)
	if content := m.longFile(m.locate(path)); content != "" {
		return text(answer.Unknown+content, at)
	}
	return unknown
}

// pass notes that values leave the script.
func (m *machine) pass(values ...*value) {
	for _, v := range values {
		if v.miss != nil {
			v.miss.Passed = true
		}
	}
}

// spawn allows for another program, which gets these words.
func (m *machine) spawn(words []*value, at place, changesSetting bool) {
	m.pass(words...)
	if len(words) > 0 && !changesSetting && startsSession(words) && same(m.dir.value, m.startDir()) {
		m.note(StartsClaude, cmpPlace(words[0].at, at), "")
	}
}

// startsSession reports whether the words start a Claude Code that loads the same hooks.
func startsSession(words []*value) (starts bool) {
	if program, _ := words[0].known(); filepath.Base(program) != "claude" {
		return false
	}
	for _, word := range words[1:] {
		switch option, _, _ := strings.Cut(word.text, "="); option {
		case "-p", "--print":
			starts = true
		case "--bare", "--safe-mode", "--settings", "--setting-sources":
			return false
		}
	}
	return starts
}
