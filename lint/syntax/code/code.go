// Package code parses Python, JavaScript, TypeScript and jq into one small tree, which keeps what is needed to follow
// values and control through a script. Types, and operators whose result does not matter, are left out.
package code

import (
	"errors"

	"mcplint/lint/source"
)

// maxDepth bounds the recursion of the parsers.
const maxDepth = 200

// ErrUnread means that a text was not understood, although it may be sound.
var ErrUnread = errors.New("it is too deeply nested, or uses syntax that mcplint does not know")

// SyntaxError is a place at which the language itself refuses a text.
type SyntaxError struct {
	Span    source.Span
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// Kind is a form of expression or statement. The comments name the Kids; those in brackets may be nil.
type Kind uint8

// The kinds.
const (
	Other    Kind = iota // any operands, of which the result is not known
	Name                 // Text
	String               // Text, decoded
	Number               // Text
	Constant             // Text is true, false, null or undefined
	Template             // strings and the values between them
	List                 // items and Spreads
	Object               // Pairs and Spreads
	Pair                 // key, value; also a keyword argument
	Spread               // value; Text is "**" for Python's keywords
	Member               // object, key; Text is "." for a name after a dot
	Call                 // callee, arguments; Text is "new" for that
	Function             // List of parameters, body; Text is a Decorator, or "=>"
	Class                // List of bases, Block of members
	Import               // Text is the module
	Not                  // operand
	And                  // left, right
	Or                   // left, right; Text is "??" for that
	Binary               // left, right; Text is ==, !=, in, +, / or %
	Choose               // condition, value, other value
	Assign               // target, value; Text is "+=" for that
	Declare              // target, [value]
	Default              // target, value: a parameter or a part of a pattern
	Delete               // targets

	Block  // statements
	If     // condition, then, [else]
	Loop   // [target], what is iterated or the condition, body
	Switch // subject, Cases; Text is "match" where none falls through
	Case   // List of values, which is empty for the default; body
	Try    // body, [finally], Catches
	Catch  // [target], body; Text is CatchesExit if it does
	Return // [value]
	Throw  // [value]
	Break
	Continue
	Global // Names
)

// The Texts of a Function with a decorator, and of a Catch that also takes Python's SystemExit.
const (
	StaticMethod = "staticmethod"
	ClassMethod  = "classmethod"
	Decorated    = "decorated"
	CatchesExit  = "exit"
)

// Node is an expression or a statement.
type Node struct {
	Kind       Kind
	start, end int32
	Text       string
	Kids       []*Node
}

// Span is the node's place in the text.
func (n *Node) Span() source.Span { return source.Span{Start: int(n.start), End: int(n.end)} }

// Program is a parsed script.
type Program struct {
	Body *Node
	// ModuleSyntax is JavaScript's first import, export or await outside a function, if any.
	ModuleSyntax *Node
}
