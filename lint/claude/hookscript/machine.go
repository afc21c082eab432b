package hookscript

import "sync"

// The limits of one reading. A step is an expression or a command.
const (
	maxSteps        = 100_000
	maxLibrarySteps = 10_000
	maxCalls        = 24
)

// machine follows all the paths through a hook at once. Where they part, each is followed from the same state,
// and where they meet the states are joined.
type machine struct {
	*Hook
	facts *Facts
	premise

	state
	process
	frame
	*workspace
	// clock orders prints, choices, cells and branches.
	clock        int32
	steps, calls int
	// added are the keys that the script itself puts into the event.
	added []string
	// savedAs is the path of a file that holds the event.
	savedAs string
	// search is the last grep.
	search search
	// drained is where stdin was last taken whole, and directReads counts the reads that do not open /dev/stdin.
	drained     place
	directReads int
}

// workspace is the memory that one reading leaves to the next.
type workspace struct {
	// trail holds the former values of cells, so that a path can be undone.
	trail   []change
	spare   []*junction
	touched []*cell
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// premise is what one reading takes for granted about the event.
type premise struct {
	// tools are those that the call may be of, or nil for any.
	tools []string
	// continuing makes stop_hook_active true.
	continuing bool
	// supplied is a key that the event is taken to have.
	supplied string
	// missingFails makes a test fail, where its outcome is not known and it is made on a missing value.
	missingFails bool
}

// frame is where the code that is being followed stands.
type frame struct {
	unit  *unit
	scope *scope
	// returns, breaks and continues are where those statements lead, or nil.
	returns, breaks, continues *junction
	// caught is the status of an exit that the current handler has caught.
	caught *value
	// evaluated is the value of the last expression that stood as a statement.
	evaluated *value
}

// step counts one, and reports whether the path goes on.
func (m *machine) step() bool {
	m.steps++
	if m.steps > maxSteps {
		m.ended = true
	}
	return !m.ended
}

// loseSight allows for code that is not followed, which may print anything and read all that it is given.
func (m *machine) loseSight() {
	m.facts.Incomplete, m.facts.Prints = true, true
	m.stderr, m.mayAnswer = m.tick(), true
	if m.stdinRead == never {
		m.stdinRead = maybe
	}
}

func (m *machine) note(kind NoteKind, at place, text string) {
	if !m.ended && m.facts.Note(kind) == nil {
		m.facts.Notes = append(m.facts.Notes, Note{at.resolve(), kind, text})
	}
}
