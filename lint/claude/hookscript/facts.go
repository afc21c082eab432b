// Package hookscript follows a hook's command and its scripts without running them. Shell with its jq filters,
// Python, JavaScript and TypeScript all give the same Facts: what is read of the event, what is printed where,
// and how the hook exits. A value that goes out of sight is unknown, and no fact rests on it.
//
// The files named shell* follow the shell, and those named code* the one tree that lint/syntax/code makes of Python
// and JavaScript. The others hold what they share: values, paths, processes, streams and the event.
package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// Location is a range in a script. In the handler's own command, File has no Path.
type Location struct {
	File *source.File
	Span source.Span
}

// InScript reports whether the place lies in a file, and not in the command itself.
func (p Location) InScript() bool { return p.File != nil && p.File.Path != "" }

// Code is the code at the place.
func (p Location) Code() string {
	if p.File == nil {
		return ""
	}
	return p.Span.In(p.File.Text)
}

// Facts is what a hook does on its event.
type Facts struct {
	// Fields are the paths of the event that are read and exist, such as tool_input.command.
	Fields []string
	// MissingReads are the reads of what the hook is never given.
	MissingReads []*MissingRead
	Answers      []*Answer
	// Messages are the other texts on the hook's own streams.
	Messages []*Print
	Exits    []*Exit
	Notes    []Note
	// Scripts are the paths of the files that are run as programs, and not sourced or imported.
	Scripts []string
	// HasArguments means that one of them is given any, which may choose what it does in a way that is not followed.
	HasArguments bool
	// Incomplete means that code out of sight runs too, so the hook may do more than is listed.
	Incomplete bool
	// Prints means that something may reach stdout.
	ReadsStdin, Prints bool
	// KeepsState means that a file is made, replaced or removed, and Appends that one is added to.
	ReadsFile, KeepsState, Appends bool
	// CallsOut means that it may act in another way: through the system, the network, or a program that is no filter.
	CallsOut bool

	// comparedTools are the names that tool_name is compared with.
	comparedTools []string
}

// Origin says where a hook looks for its input.
type Origin uint8

// The origins.
const (
	Field Origin = iota
	Variable
	Argument
)

// MissingRead is a read of something that is never there.
type MissingRead struct {
	Location
	Origin Origin
	// Name is the key, the variable or the argument. Parent is the field that was to hold the key, or "".
	Parent, Name string
	// Member is the first key that is sought within it, or "".
	Member string
	// Tools are those whose calls lack the key, if that depends on the tool.
	Tools []string
	// AffectsBranch means that a branch depends on the value, and Passed that a program is given it or it is printed.
	AffectsBranch, Escapes bool
	// HasFallback means that a value that works takes its place.
	// HasDefault means that a constant does.
	HasFallback, HasDefault bool
}

// Path is the name with its parent's.
func (in *MissingRead) Path() string { return strings.TrimPrefix(in.Parent+"."+in.Name, ".") }

// Print is a text that is written.
type Print struct {
	// Text has answer.Unknown for each part that is not known.
	Text string
	// Previous is the print before this one in the same branch.
	Previous *Print
	OnStderr bool
	// Conditional means that it stands in a branch, and AfterError that this handles an exception.
	Conditional, AfterError bool
	// CanMove means that it can simply be sent to stderr: that is not redirected, and no other caller shares the print.
	CanMove bool
	at      place
	clock   int32
}

// Location is where the text is printed.
func (p *Print) Location() Location { return p.at.resolve() }

// Answer is a JSON object that is printed.
type Answer struct {
	Print
	// Objects are the forms that it can have. There is none if the text is in braces but is no JSON.
	Objects []*doc.Node
	// OtherText is a text that shares stdout with it, and Follows an answer that comes first.
	OtherText *Print
	Follows   *Answer
	// Exits are those that may come after it.
	Exits []*Exit

	places map[*doc.Node][2]place
}

// LocationsOf gives where a node of Objects has its key and its value. Without a key both are the value's.
func (a *Answer) LocationsOf(node *doc.Node) (key, value Location) {
	return a.places[node][0].resolve(), a.places[node][1].resolve()
}

// The statuses that are not known.
const (
	UnknownStatus = -1 // it may well be 2
	ProgramStatus = -2 // another program's
)

// Exit is a way in which the hook ends.
type Exit struct {
	Location
	Status int
	// Stdout is a plain text that may be the last there, and Said the last print of the branch on either stream.
	Stdout, LastPrint *Print
	// Answer is certain to have been printed.
	Answer *Answer
	// HasStderr means that a text may be on stderr, and MayAnswer that stdout may hold JSON that is not in Answers.
	HasStderr, MayAnswer bool
}

// MayBlock reports whether the status is 2, or may well be.
func (e *Exit) MayBlock() bool { return e.Status == 2 || e.Status == UnknownStatus }

// NoteKind is a thing that a hook does at one place.
type NoteKind uint8

// The kinds of Note, and what their Text is.
const (
	Crash         NoteKind = iota + 1 // why the script cannot start or go on
	ShellCrash                        // the same, where a shell then exits with 2
	LateCrash                         // the same, at a line that not every run comes to or ends at
	BadFilter                         // why jq refuses its filter
	WrongCase                         // the variable's right name
	WrongTool                         // the name that is meant by one that tool_name is compared with
	Quoted                            // none: a string that jq has left in quotes is compared with one without
	EmptyStdin                        // what has emptied it
	Device                            // the path by which a standard stream is opened
	Bashism                           // what /bin/sh lacks
	StartsClaude                      // none
	BlockingExit                      // an exit with 2, whether it ends the hook or not
	LongText                          // what is printed on stdout
	EndsOnNoMatch                     // the variable that a grep was to fill
	NotAnalyzed                       // why mcplint does not follow the script
)

// Note is a thing that a hook does.
type Note struct {
	Location
	Kind NoteKind
	Text string
}

// Note returns the first note of one of the kinds, or nil.
func (f *Facts) Note(kinds ...NoteKind) *Note {
	for i := range f.Notes {
		if slices.Contains(kinds, f.Notes[i].Kind) {
			return &f.Notes[i]
		}
	}
	return nil
}
