package hookscript

import (
	"cmp"
	"slices"
)

// state is what has happened on the current path.
type state struct {
	ended bool
	// stdinRead is always once all of stdin has been taken.
	stdinRead truth
	// afterError marks the path of a handler, which says nothing about how far stdin was read.
	afterError bool
	// text and answer are certain to be on stdout, and unfinished is the start of an object there.
	text       *Print
	answer     *Answer
	unfinished *value
	// answers may have been printed, and lastText may be the last plain text on stdout.
	answers  []*Answer
	lastText *Print
	// said is the last print of the current branch.
	said *Print
	// stderr is when a text may last have gone there, and branched when the current branch was entered.
	stderr, branched int32
	// mayAnswer means that stdout may hold JSON that is not known.
	mayAnswer bool
}

func (s *state) join(other *state) {
	switch {
	case s.afterError && !other.afterError:
		s.stdinRead, s.afterError = other.stdinRead, false
	case s.afterError == other.afterError && s.stdinRead != other.stdinRead:
		s.stdinRead = maybe
	}
	if other.text == nil {
		s.text = nil
	}
	if other.answer == nil {
		s.answer = nil
	}
	if s.unfinished != other.unfinished {
		s.unfinished, s.mayAnswer = nil, true
	}
	for _, printed := range other.answers {
		if !slices.Contains(s.answers, printed) {
			s.answers = append(slices.Clip(s.answers), printed)
		}
	}
	s.lastText = cmp.Or(s.lastText, other.lastText)
	s.stderr, s.mayAnswer = max(s.stderr, other.stderr), s.mayAnswer || other.mayAnswer
}

// cell is a variable or a member.
type cell struct {
	value *value
	// made is when its scope or its object was.
	made int32
	// The rest is for joining.
	visit, count int32
	joined       *value
}

type change struct {
	cell  *cell
	value *value
}

func (m *machine) tick() int32 {
	m.clock++
	return m.clock
}

func (m *machine) set(c *cell, v *value) {
	if c.value != v {
		m.trail = append(m.trail, change{c, c.value})
		c.value = v
	}
}

// junction is a point at which paths meet: the end of a branch, a loop, a call or a process.
type junction struct {
	mark     int
	made     int32
	before   state
	arrivals []arrival
	// changes holds those of all arrivals, one after the other.
	changes []change
}

type arrival struct {
	state
	result *value
	// changesEnd is where its changes end among the junction's.
	changesEnd int
}

func (m *machine) fork() *junction {
	var j *junction
	if last := len(m.spare) - 1; last >= 0 {
		j, m.spare = m.spare[last], m.spare[:last]
	} else {
		j = new(junction)
	}
	*j = junction{mark: len(m.trail), made: m.tick(), before: m.state, arrivals: j.arrivals[:0], changes: j.changes[:0]}
	return j
}

// release keeps the memory of junctions to which no path can come any more.
func (m *machine) release(junctions ...*junction) { m.spare = append(m.spare, junctions...) }

// close is merge for the end of a call or a process.
func (m *machine) close(j *junction, result *value) *value {
	result = m.returned(m.merge(j, result), j)
	m.keepNew(j.mark, j.made)
	m.release(j)
	return result
}

// endCall is close for a function, whose prints other callers may rely on.
func (m *machine) endCall(j *junction, result *value) *value {
	called := j.made
	result = m.close(j, result)
	for said := m.said; !m.ended && said != nil && said.clock > called; said = said.Before {
		said.CanMove = false
	}
	return result
}

// keepNew takes the cells that were made since a time off the trail, from the mark on. No other path knows
// them, so their changes need never be undone.
func (m *machine) keepNew(mark int, since int32) {
	older := slices.DeleteFunc(m.trail[mark:], func(old change) bool { return old.cell.made >= since })
	m.trail = m.trail[:mark+len(older)]
}

// arrive ends the current path at the junction.
func (m *machine) arrive(j *junction, result *value) {
	if m.ended {
		return
	}
	start, visit := len(j.changes), m.tick()
	for _, old := range m.trail[j.mark:] {
		if c := old.cell; c.visit != visit {
			c.visit = visit
			j.changes = append(j.changes, change{c, c.value})
		}
	}
	m.steps += (len(j.changes) - start) / 8
	j.arrivals = append(j.arrivals, arrival{m.state, result, len(j.changes)})
	m.ended = true
}

// rewind goes back to the state in which the junction was made.
func (m *machine) rewind(j *junction) {
	for _, old := range slices.Backward(m.trail[j.mark:]) {
		old.cell.value = old.value
	}
	m.trail, m.state = m.trail[:j.mark], j.before
}

// enter starts one of several paths from the junction.
func (m *machine) enter(j *junction) {
	m.rewind(j)
	m.branched, m.said = m.tick(), nil
}

// merge ends the current path at the junction too, and goes on with what all paths have in common.
func (m *machine) merge(j *junction, result *value) *value {
	if len(j.arrivals) == 0 {
		return cmp.Or(result, unknown)
	}
	m.arrive(j, result)
	m.rewind(j)
	touched, start, visit := m.touched[:0], 0, m.tick()
	m.state, result = j.arrivals[0].state, nil
	for i := range j.arrivals {
		arrived := &j.arrivals[i]
		m.state.join(&arrived.state)
		result = m.join(result, arrived.result)
		for _, changed := range j.changes[start:arrived.changesEnd] {
			c := changed.cell
			if c.visit != visit {
				c.visit, c.count, c.joined, touched = visit, 0, nil, append(touched, c)
			}
			c.count, c.joined = c.count+1, m.join(c.joined, changed.value)
		}
		start = arrived.changesEnd
	}
	m.touched = touched
	for _, c := range touched {
		// A cell that was made on one path does not exist on the others.
		if int(c.count) < len(j.arrivals) && c.made < j.made {
			c.joined = m.join(c.joined, c.value)
		}
		m.set(c, c.joined)
	}
	if len(j.arrivals) > 1 {
		m.branched, m.said = j.before.branched, j.before.said
	}
	return cmp.Or(result, unknown)
}

// branch follows the arms that a condition allows. An arm gives the value of the whole, or nil.
func (m *machine) branch(outcome truth, then, otherwise func() *value) *value {
	switch {
	case m.ended:
		return unknown
	case outcome == always:
		return then()
	case outcome == never:
		return otherwise()
	}
	j := m.fork()
	m.enter(j)
	m.arrive(j, then())
	m.enter(j)
	result := m.merge(j, otherwise())
	m.release(j)
	return result
}

func nothing() *value { return nil }
