package claude

import (
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// Problem records that something does not take effect as it is written, and what is lost with it.
// String says what is wrong, and Effect what that costs.
type Problem struct {
	Code Code
	// File, Node and Span locate the cause. Node is nil if the cause is not a value, and File if it is in no file.
	File *File
	Node *doc.Node
	Span source.Span
	// Field is the row that the value does not match, if any.
	Field *schema.Field
	Lost  schema.Loss
	// Part is the value of a settings file that is lost because of it.
	Part *doc.Node
	// Why is the message, where the Code alone does not give it.
	Why string
}

// Code is a kind of Problem.
type Code uint8

// The ways in which a value does not match its row in a table.
const (
	WrongType     Code = iota + 1
	BadValue           // outside Values or Range, or empty
	MissingKey         // Node is the object, and Field the key that it lacks
	MisspeltKey        // Field is the key that was meant
	UnknownKey         // Field is the object's
	WrongScope         // the key does nothing in this file's scope
	BarredValue        // the key works in this scope, but not with this value
	TooNew             // the target release does not know the key
	NewerValue         // it knows the key, but not this form of its value
	DeprecatedKey      // it may still work

	// The others have a Why.

	Refused    // a value or a file that breaks a constraint which no table can express
	RefusedKey // the same for a member's key
	TurnedOff  // it is valid, but a setting, a flag or a duplicate disables it

	MisplacedKey   // of settings, which would work at another depth
	BarredVariable // of env

	UnknownEvent       // also one that is newer than the target
	MisplacedHooks     // outside an event's list
	NoHooksWrapper     // Node is the root of a plugin's hooks file
	UnsupportedHandler // Node is the type
	IfWithoutTool      // Node is the condition

	NoServerType // it has an address, but neither a type nor a command
	UnknownServerType
	ReservedServerName
	UnsupportedRemoteServer
	BadServerName

	BadEncoding // of a skill, for another client
	BadYAML
)

// mismatch makes the problem of a value that does not match its schema.Field.
func (f *File) mismatch(code Code, node *doc.Node, field *schema.Field, lost schema.Loss) *Problem {
	problem := &Problem{Code: code, File: f, Node: node, Span: node.Head(), Field: field, Lost: lost}
	if code == WrongType || code == BadValue || code == BarredValue || code == NewerValue {
		problem.Span = node.Span
	}
	return problem
}

// problem makes a problem with a message of its own. It points at a scalar itself, and at the key of anything larger.
func (f *File) problem(code Code, node *doc.Node, lost schema.Loss, why string) *Problem {
	problem := &Problem{Code: code, File: f, Node: node, Span: node.Span, Lost: lost, Why: why}
	if code == RefusedKey || node.IsContainer() {
		problem.Span = node.Head()
	}
	return problem
}

// turnedOff makes the problem of something that a setting disables. by is zero if no file is the cause.
func turnedOff(by Value, why string) *Problem {
	if by.Node == nil {
		return &Problem{Code: TurnedOff, Lost: schema.LosesSilently, Why: why}
	}
	return by.File.problem(TurnedOff, by.Node, schema.LosesSilently, why)
}

// withPrefix returns a copy with words before the message, for something else that fails because of this problem. It
// accepts nil.
func (p *Problem) withPrefix(words string) *Problem {
	if p == nil {
		return nil
	}
	same := *p
	same.Why = words + p.String()
	return &same
}

// invalidates is true for a value that fails validation, and false for a key that is only skipped.
func (p *Problem) invalidates() bool {
	if p.Code == MisspeltKey {
		return p.Field.Required
	}
	return p.Code == WrongType || p.Code == BadValue || p.Code == MissingKey
}

// firstWithLoss returns the first problem that costs at least that loss, or nil.
func firstWithLoss(problems []*Problem, loss schema.Loss) *Problem {
	return sliceutil.Find(problems, func(problem *Problem) bool { return problem.Lost >= loss })
}
