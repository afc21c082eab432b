package hookscript

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude/answer"
)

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
		if status.kind == numberKind && status.text == "2" && !m.isSilenced() {
			m.note(BlockingExit, status.at.or(at), "")
		}
		placed := *status
		placed.at = status.at.or(at)
		return &placed
	}))
	for _, try := range slices.Backward(m.tries) {
		if try.catchesExit {
			m.arrive(try.thrown, status)
		}
	}
	m.arrive(m.exits, status)
}

// isSilenced reports whether all that the current process prints is thrown away, so that nobody takes it for a guard.
func (m *machine) isSilenced() bool {
	isHeard := func(descriptor int) bool {
		to := m.streams[descriptor]
		return to.isHooks() || to.captured != nil
	}
	return !isHeard(stdout) && !isHeard(stderr)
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
