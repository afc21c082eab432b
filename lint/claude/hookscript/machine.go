package hookscript

import "sync"

// The limits of one reading. A step is an expression or a command.
const (
	maxSteps        = 100_000
	maxLibrarySteps = 10_000
	maxCalls        = 24
)

// interpreter follows all the paths through a hook at once. Where they part, each is followed from the same state,
// and where they meet the states are joined.
type interpreter struct {
	*Hook
	facts *Facts
	assumptions

	state
	process
	frame
	*buffers
	// clock orders prints, choices, cells and branches.
	clock        int32
	steps, calls int
	// addedKeys are the keys that the script itself puts into the event.
	addedKeys []string
	// eventFile is the path of a file that holds the event.
	eventFile string
	// lastGrep is the last grep.
	lastGrep grepRun
	// stdinReadAt is where stdin was last taken whole, and directReads counts the reads that do not open /dev/stdin.
	stdinReadAt place
	directReads int
}

// buffers is the memory that one reading leaves to the next.
type buffers struct {
	// undoLog holds the former values of cells, so that a path can be undone.
	undoLog   []change
	freeJoins []*joinPoint
	touched   []*cell
}

var bufferPool = sync.Pool{New: func() any { return new(buffers) }}

// assumptions is what one reading takes for granted about the event.
type assumptions struct {
	// tools are those that the call may be of, or nil for any.
	tools []string
	// stopHookActive makes stop_hook_active true.
	stopHookActive bool
	// extraKey is a key that the event is taken to have.
	extraKey string
	// missingIsFalse makes a test fail, where its outcome is not known and it is made on a missing value.
	missingIsFalse bool
}

// frame is where the code that is being followed stands.
type frame struct {
	unit  *unit
	scope *scope
	// returns, breaks and continues are where those statements lead, or nil.
	returns, breaks, continues *joinPoint
	// caught is the status of an exit that the current handler has caught.
	caught *value
	// evaluated is the value of the last expression that stood as a statement.
	evaluated *value
}

// step counts one, and reports whether the path goes on.
func (in *interpreter) step() bool {
	in.steps++
	if in.steps > maxSteps {
		in.ended = true
	}
	return !in.ended
}

// assumeOpaqueCode allows for code that is not followed, which may print anything and read all that it is given.
func (in *interpreter) assumeOpaqueCode() {
	in.facts.Incomplete, in.facts.Prints = true, true
	in.stderrAt, in.mayAnswer = in.tick(), true
	if in.stdinRead == never {
		in.stdinRead = maybe
	}
}

func (in *interpreter) note(kind NoteKind, at place, text string) {
	if !in.ended && in.facts.Note(kind) == nil {
		in.facts.Notes = append(in.facts.Notes, Note{at.resolve(), kind, text})
	}
}
