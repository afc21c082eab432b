package claude

import (
	"fmt"
	"slices"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// Problem records that something does not take effect as it is written, and what is lost with it.
// String says what is wrong, and Effect what that costs.
type Problem struct {
	Code Code
	// File, Node and Span locate the cause. Node is nil where that is no value, and File where it is no file.
	File *File
	Node *doc.Node
	Span source.Span
	// Field is the row that the value departs from, if it does.
	Field *schema.Field
	Lost  schema.Loss
	// Part is the value of a settings file that goes with it.
	Part *doc.Node
	// Why is the message, where the Code alone does not give it.
	Why string
}

// Code is a kind of Problem.
type Code uint8

// The departures from a table.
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

	Refused    // a value or a file that fails a demand which no table can express
	RefusedKey // the same for a member's key
	TurnedOff  // it is sound, but a setting, a flag or a twin keeps it from counting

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

// maxValues is how many allowed values a message lists before it says only that the value is unknown.
const maxValues = 8

// departure makes the problem of a value that departs from its row.
func (f *File) departure(code Code, node *doc.Node, field *schema.Field, lost schema.Loss) *Problem {
	problem := &Problem{Code: code, File: f, Node: node, Span: node.Head(), Field: field, Lost: lost}
	if code == WrongType || code == BadValue || code == BarredValue || code == NewerValue {
		problem.Span = node.Span
	}
	return problem
}

// problem makes one that brings its own message. It points at a scalar itself, and at the key of anything larger.
func (f *File) problem(code Code, node *doc.Node, lost schema.Loss, why string) *Problem {
	problem := &Problem{Code: code, File: f, Node: node, Span: node.Span, Lost: lost, Why: why}
	if code == RefusedKey || node.IsContainer() {
		problem.Span = node.Head()
	}
	return problem
}

// turnedOff makes the problem of something that a setting keeps from counting. The Value is zero if no file says so.
func turnedOff(by Value, why string) *Problem {
	if by.Node == nil {
		return &Problem{Code: TurnedOff, Lost: schema.LosesSilently, Why: why}
	}
	return by.File.problem(TurnedOff, by.Node, schema.LosesSilently, why)
}

// after puts words before the message of a problem, for something that goes with it. It accepts nil.
func (p *Problem) after(words string) *Problem {
	if p == nil {
		return nil
	}
	same := *p
	same.Why = words + p.String()
	return &same
}

// String says what is wrong. It is "" for nil.
func (p *Problem) String() string {
	if p == nil {
		return ""
	}
	if p.Why != "" {
		return p.Why
	}
	node, field, name := masked(p.Node), p.Field, p.Node.Label()
	switch p.Code {
	case WrongType:
		return fmt.Sprintf("%s must be %s, not %s", name, expected(field), node.Describe())
	case BadValue:
		return name + " " + badValue(node, field)
	case MissingKey:
		return fmt.Sprintf("%s has no %q", name, field.Name)
	case MisspeltKey:
		return fmt.Sprintf("unknown key %s; Claude Code reads only %q", doc.Quote(node.Key), field.Name)
	case WrongScope:
		return name + " works only in " + field.Scopes.Files()
	case BarredValue:
		return fmt.Sprintf("%s cannot be %s in %s settings", name, node.Span.In(p.File.Source.Text), p.File.Scope)
	case TooNew:
		return fmt.Sprintf("%s needs Claude Code %s, but the target is %s", name, field.Since,
			p.File.Target().Version())
	case NewerValue:
		return fmt.Sprintf("%s cannot be %s in Claude Code %s", name, node.Describe(), p.File.Target().Version())
	case DeprecatedKey:
		if field.Replacement != "" {
			return name + " is deprecated in favour of " + field.Replacement
		}
		return name + " is deprecated"
	default:
		return fmt.Sprintf("%s is not a key that Claude Code %s knows here", doc.Quote(node.Key), schema.Latest)
	}
}

// masked is a node to quote: a value of env, headers or args may be a secret whatever it looks like.
func masked(node *doc.Node) *doc.Node {
	shown := *node
	shown.Text = secret.Scalar(node)
	return &shown
}

func expected(field *schema.Field) string {
	if field.Type == schema.String && !field.Open && len(field.Values) > 0 && len(field.Values) <= maxValues {
		return phrase.OneOf(field.Values)
	}
	return field.Type.String()
}

func badValue(node *doc.Node, field *schema.Field) string {
	switch {
	case node.Is(schema.Number):
		return "must be " + field.Range.String() + ", not " + node.Text
	case field.Values == nil:
		return "must not be empty"
	case len(field.Values) > maxValues:
		return "cannot be " + doc.Quote(node.Text)
	}
	return "must be " + phrase.OneOf(field.Values) + ", not " + doc.Quote(node.Text)
}

// invalidates tells a value that fails validation from a key that is only passed over.
func (p *Problem) invalidates() bool {
	if p.Code == MisspeltKey {
		return p.Field.Required
	}
	return p.Code == WrongType || p.Code == BadValue || p.Code == MissingKey
}

// PassedOver lists what Claude passes over in a file that loads, but for servers and single handlers, which say so
// themselves. The file must be whole, not a summary.
func PassedOver(f *File) (problems []*Problem) {
	if f.Settings != nil {
		problems = slices.DeleteFunc(slices.Clone(f.Settings.Problems), func(problem *Problem) bool {
			tolerated := problem.Lost == schema.LosesNothing && problem.Part != nil
			return tolerated || f.Settings.Ignores(problem.Node) == nil || f.Hooks.Misplaces(problem.Node)
		})
	}
	for _, list := range permission.Lists {
		for _, rule := range f.Permissions.In(list) {
			if skipped := rule.Problem(); skipped != nil {
				problems = append(problems, skipped)
			}
		}
	}
	if f.Front != nil {
		problems = append(problems, f.Front.Problems()...)
	}
	if f.Hooks != nil {
		for _, problem := range f.Hooks.Problems {
			if problem.Lost > schema.LosesHandler && !schema.IsCommentKey(problem.Node.Key) {
				problems = append(problems, problem)
			}
		}
	}
	slices.SortStableFunc(problems, func(a, b *Problem) int { return a.Span.Start - b.Span.Start })
	return problems
}

// firstLosing is the first of the problems that costs that much or more, or nil.
func firstLosing(problems []*Problem, loss schema.Loss) *Problem {
	for _, problem := range problems {
		if problem.Lost >= loss {
			return problem
		}
	}
	return nil
}
