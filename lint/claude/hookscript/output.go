package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// stream is where a file descriptor leads. The zero value leads to where nobody looks.
type stream struct {
	// hooks is stdout or stderr for the hook's own.
	hooks int
	// captured holds what has been written to a pipe or a substitution.
	captured *cell
	// path is that of a file.
	path string
}

const (
	stdout = 1
	stderr = 2
)

func (s stream) isHooks() bool { return s.hooks != 0 }

// capture follows code whose stdout is kept, and gives that.
func (m *machine) capture(run func()) *value {
	outer, kept := m.streams, &cell{value: empty, made: m.tick()}
	m.streams[stdout] = stream{captured: kept}
	run()
	m.streams = outer
	return kept.value
}

// write prints a value on a file descriptor.
func (m *machine) write(descriptor int, v *value, at place) {
	switch to := m.streams[descriptor]; {
	case m.ended:
	case to.captured != nil && to.captured.value == empty:
		m.set(to.captured, v)
	case to.captured != nil:
		m.set(to.captured, m.concat(to.captured.value, v))
	case to.path != "" && v == rawEvent:
		m.savedAs = to.path
	case !to.isHooks(), v.kind == textKind && strings.TrimSpace(v.text) == "":
	case v.kind == choiceKind && m.isCurrent(v):
		j := m.fork()
		for _, item := range v.items {
			m.rewind(j)
			m.write(descriptor, item, at)
			m.arrive(j, nil)
		}
		m.merge(j, nil)
	case to.hooks == stderr:
		m.toStderr(v, at)
	default:
		m.toStdout(v, at)
	}
}

func (m *machine) say(v *value, at place) *Print {
	m.pass(v)
	m.said = &Print{
		Text: m.spell(v), Before: m.said, Conditional: m.branched > 0, AfterError: m.afterError,
		CanMove: m.streams[stderr].hooks == stderr, at: at, clock: m.tick(),
	}
	return m.said
}

func (m *machine) toStderr(v *value, at place) {
	said := m.say(v, at)
	m.stderr, said.OnStderr = said.clock, true
	if printed := m.answerOf(v, said); printed != nil && printed.Objects != nil {
		m.addAnswer(printed)
	} else {
		m.facts.Messages = append(m.facts.Messages, said)
	}
}

func (m *machine) toStdout(v *value, at place) {
	m.facts.Prints = true
	if m.unfinished != nil {
		v, m.unfinished = m.concatTexts([]*value{m.unfinished, v}), nil
	}
	if start := m.startOfAnswer(v); start > 0 {
		m.toStdout(text(v.text[:start], v.at), at)
		v = text(v.text[start:], v.at)
	}
	said := m.say(v, at)
	trimmed := strings.TrimSpace(said.Text)
	before := m.answerBefore()
	switch printed := m.answerOf(v, said); {
	case printed != nil:
		printed.Beside, printed.Follows, m.answer = m.text, before, printed
		m.addAnswer(printed)
	case strings.HasPrefix(trimmed, "{") && strings.Count(trimmed, "{") > strings.Count(trimmed, "}"):
		m.unfinished = v
	case mayBeJSON(v), strings.HasPrefix(trimmed, "{"):
		m.mayAnswer = true
	default:
		m.facts.Messages = append(m.facts.Messages, said)
		m.lastText = said
		if len(trimmed) > schema.MaxHookContext {
			m.note(LongText, at, trimmed)
		}
		isField := v.kind == eventKind && (strings.HasPrefix(v.text, toolInput+".") || m.isString(v))
		hasWords := strings.ContainsFunc(trimmed, ascii.IsLetter) && !strings.Contains(trimmed, `":`)
		isProse := (isField || hasWords) && !m.mayAnswer
		if isProse && m.text == nil {
			m.text = said
		}
		if isProse && before != nil && before.Beside == nil {
			before.Beside = said
		}
	}
}

// startOfAnswer finds an answer at the end of a longer text, or gives 0. In a text that the model gets, it may be
// an example.
func (m *machine) startOfAnswer(v *value) int {
	start, event := strings.IndexByte(v.text, '{'), m.Site.Event
	if v.kind != textKind || start <= 0 || event == nil || event.Output().Text&schema.ToModel != 0 {
		return 0
	}
	if strings.ContainsAny(v.text[:start], `"[`) || !strings.ContainsFunc(v.text[:start], ascii.IsLetter) {
		return 0
	}
	printed := m.answerOf(text(v.text[start:], v.at), &Print{})
	if printed == nil || !slices.ContainsFunc(printed.Objects, answer.IsForClaude) {
		return 0
	}
	return start
}

// answerBefore is an answer that is certain to be on stdout, or from which a path leads here with no condition between.
func (m *machine) answerBefore() *Answer {
	for _, printed := range m.answers {
		if m.answer == nil && !printed.OnStderr && printed.clock > m.branched {
			return printed
		}
	}
	return m.answer
}

func mayBeJSON(v *value) bool {
	return slices.ContainsFunc(v.alternatives(), func(v *value) bool {
		return v.kind == jsonKind || v.kind == foreignKind || v.hasOwnForm() ||
			v.kind == textKind && strings.HasPrefix(strings.TrimSpace(v.text), "{")
	})
}

func (m *machine) addAnswer(printed *Answer) {
	m.steps += len(m.answers) * len(m.answers) / 16 // paths that meet compare their answers
	m.facts.Answers, m.answers = append(m.facts.Answers, printed), append(slices.Clip(m.answers), printed)
}
