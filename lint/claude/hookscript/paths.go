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
	// certainText and answer are certain to be on stdout, and unfinished is the start of an object there.
	certainText   *Print
	certainAnswer *Answer
	partialJSON   *value
	// answers may have been printed, and lastText may be the last plain text on stdout.
	answers  []*Answer
	lastText *Print
	// lastPrint is the last print of the current branch.
	lastPrint *Print
	// stderrAt is when a text may last have gone there, and branched when the current branch was entered.
	stderrAt, branchedAt int32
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
	if other.certainText == nil {
		s.certainText = nil
	}
	if other.certainAnswer == nil {
		s.certainAnswer = nil
	}
	if s.partialJSON != other.partialJSON {
		s.partialJSON, s.mayAnswer = nil, true
	}
	for _, printed := range other.answers {
		if !slices.Contains(s.answers, printed) {
			s.answers = append(slices.Clip(s.answers), printed)
		}
	}
	s.lastText = cmp.Or(s.lastText, other.lastText)
	s.stderrAt, s.mayAnswer = max(s.stderrAt, other.stderrAt), s.mayAnswer || other.mayAnswer
}

// cell is a variable or a member.
type cell struct {
	value *value
	// createdAt is when its scope or its object was.
	createdAt int32
	// The rest is for joining.
	visit, count int32
	joined       *value
}

type change struct {
	cell  *cell
	value *value
}

func (in *interpreter) tick() int32 {
	in.clock++
	return in.clock
}

func (in *interpreter) set(c *cell, v *value) {
	if c.value != v {
		in.undoLog = append(in.undoLog, change{c, c.value})
		c.value = v
	}
}

// joinPoint is a point at which paths meet: the end of a branch, a loop, a call or a process.
type joinPoint struct {
	logStart  int
	createdAt int32
	before    state
	incoming  []incomingPath
	// changes holds those of all arrivals, one after the other.
	changes []change
}

type incomingPath struct {
	state
	result *value
	// changesEnd is where its changes end among the junction's.
	changesEnd int
}

func (in *interpreter) fork() *joinPoint {
	var j *joinPoint
	if last := len(in.freeJoins) - 1; last >= 0 {
		j, in.freeJoins = in.freeJoins[last], in.freeJoins[:last]
	} else {
		j = new(joinPoint)
	}
	*j = joinPoint{logStart: len(in.undoLog), createdAt: in.tick(), before: in.state, incoming: j.incoming[:0], changes: j.changes[:0]}
	return j
}

// release keeps the memory of junctions to which no path can come any more.
func (in *interpreter) release(junctions ...*joinPoint) {
	in.freeJoins = append(in.freeJoins, junctions...)
}

// endCall is merge for the end of a call or a process.
func (in *interpreter) endCall(j *joinPoint, result *value) *value {
	result = in.refreshSnapshots(in.merge(j, result), j)
	in.keepLocalChanges(j.logStart, j.createdAt)
	in.release(j)
	return result
}

// endFunction is close for a function, whose prints other callers may rely on.
func (in *interpreter) endFunction(j *joinPoint, result *value) *value {
	called := j.createdAt
	result = in.endCall(j, result)
	for printed := in.lastPrint; !in.ended && printed != nil && printed.clock > called; printed = printed.Previous {
		printed.CanMove = false
	}
	return result
}

// keepLocalChanges takes the cells that were made since a time off the trail, from the mark on. No other path knows
// them, so their changes need never be undone.
func (in *interpreter) keepLocalChanges(mark int, since int32) {
	older := slices.DeleteFunc(in.undoLog[mark:], func(old change) bool { return old.cell.createdAt >= since })
	in.undoLog = in.undoLog[:mark+len(older)]
}

// jump ends the current path at the junction.
func (in *interpreter) jump(j *joinPoint, result *value) {
	if in.ended {
		return
	}
	start, visit := len(j.changes), in.tick()
	for _, old := range in.undoLog[j.logStart:] {
		if c := old.cell; c.visit != visit {
			c.visit = visit
			j.changes = append(j.changes, change{c, c.value})
		}
	}
	in.steps += (len(j.changes) - start) / 8
	j.incoming = append(j.incoming, incomingPath{in.state, result, len(j.changes)})
	in.ended = true
}

// rewind goes back to the state in which the junction was made.
func (in *interpreter) rewind(j *joinPoint) {
	for _, old := range slices.Backward(in.undoLog[j.logStart:]) {
		old.cell.value = old.value
	}
	in.undoLog, in.state = in.undoLog[:j.logStart], j.before
}

// startBranch starts one of several paths from the junction.
func (in *interpreter) startBranch(j *joinPoint) {
	in.rewind(j)
	in.branchedAt, in.lastPrint = in.tick(), nil
}

// merge ends the current path at the junction too, and goes on with what all paths have in common.
func (in *interpreter) merge(j *joinPoint, result *value) *value {
	if len(j.incoming) == 0 {
		return cmp.Or(result, unknown)
	}
	in.jump(j, result)
	in.rewind(j)
	touched, start, visit := in.touched[:0], 0, in.tick()
	in.state, result = j.incoming[0].state, nil
	for i := range j.incoming {
		arrived := &j.incoming[i]
		in.state.join(&arrived.state)
		result = in.join(result, arrived.result)
		for _, changed := range j.changes[start:arrived.changesEnd] {
			c := changed.cell
			if c.visit != visit {
				c.visit, c.count, c.joined, touched = visit, 0, nil, append(touched, c)
			}
			c.count, c.joined = c.count+1, in.join(c.joined, changed.value)
		}
		start = arrived.changesEnd
	}
	in.touched = touched
	for _, c := range touched {
		// A cell that was made on one path does not exist on the others.
		if int(c.count) < len(j.incoming) && c.createdAt < j.createdAt {
			c.joined = in.join(c.joined, c.value)
		}
		in.set(c, c.joined)
	}
	if len(j.incoming) > 1 {
		in.branchedAt, in.lastPrint = j.before.branchedAt, j.before.lastPrint
	}
	return cmp.Or(result, unknown)
}

// branch follows the arms that a condition allows. An arm gives the value of the whole, or nil.
func (in *interpreter) branch(outcome truth, then, otherwise func() *value) *value {
	switch {
	case in.ended:
		return unknown
	case outcome == always:
		return then()
	case outcome == never:
		return otherwise()
	}
	j := in.fork()
	in.startBranch(j)
	in.jump(j, then())
	in.startBranch(j)
	result := in.merge(j, otherwise())
	in.release(j)
	return result
}

func emptyBranch() *value { return nil }
