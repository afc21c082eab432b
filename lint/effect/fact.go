// Package effect lists what a configuration has in effect, and compares two such lists. Package fix uses it to
// see whether a fix changes anything else, and package review shows the differences to users.
package effect

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// Kind is a set of kinds of fact. A Fact has exactly one.
type Kind uint16

// The kinds of fact.
const (
	Rule Kind = 1 << iota
	Setting
	Hook
	Server
	Plugin
	Agent
	Style
	Skill // also a command
	Memory
)

// ID identifies a fact, whatever its file, its place and its spelling.
type ID struct {
	Kind Kind
	// Owner names the skill, agent, style or plugin that the fact belongs to, if any.
	Owner string
	// Name is a rule, a key's path, or what a hook does and when. It is "" for the fact that the Owner loads.
	Name string
	// Item is set for an item of a list.
	Item string
}

// Fact is one thing that is in effect.
type Fact struct {
	ID
	// Value is equal for two facts of one ID that mean the same.
	Value string
	Power schema.Power
	// Skipped marks an entry that a file declares, but that Claude passes over for a fault of its own.
	Skipped bool

	// Path is the file or folder that says so. File and Node are nil where the model has none.
	Path string
	File *claude.File
	Node *doc.Node

	// Of these, the one for the fact's Kind is set.
	Rule    *permission.Rule
	Handler *claude.Handler
	Server  *claude.Server
}

// Widens reports whether the fact grants something, runs a command or ends a guard.
func (f *Fact) Widens() bool {
	if f.Node.IsFalse() {
		return f.Power.Widens("false")
	}
	return f.Power.Widens("")
}

// Guards reports whether the fact forbids something.
func (f *Fact) Guards() bool { return f.Power&schema.Guards != 0 && !f.Node.IsFalse() }

// Difference is a fact that comes, goes or changes. Before or After is nil where there is none.
type Difference struct{ Before, After *Fact }

// Fact is the newer side, or else the older.
func (d Difference) Fact() *Fact {
	if d.After != nil {
		return d.After
	}
	return d.Before
}

// Compare lists what goes or changes, in the order of before, and then what comes. Of facts with one ID the first
// counts.
func Compare(before, after []Fact) (differences []Difference) {
	old, now := byID(before), byID(after)
	for i := range before {
		fact := &before[i]
		if other := now[fact.ID]; old[fact.ID] == fact && (other == nil || other.Value != fact.Value) {
			differences = append(differences, Difference{fact, other})
		}
	}
	for i := range after {
		if fact := &after[i]; old[fact.ID] == nil && now[fact.ID] == fact {
			differences = append(differences, Difference{After: fact})
		}
	}
	return differences
}

func byID(facts []Fact) map[ID]*Fact {
	index := make(map[ID]*Fact, len(facts))
	for i := range slices.Backward(facts) {
		index[facts[i].ID] = &facts[i]
	}
	return index
}

// canonical spells a value without its layout, the order of its keys, or the difference between 1 and "1".
func canonical(node *doc.Node) string {
	switch node.Type {
	case schema.Array:
		parts := make([]string, len(node.Children))
		for i, item := range node.Children {
			parts[i] = canonical(item)
		}
		return "[" + strings.Join(parts, ",") + "]"
	case schema.Object:
		return canonicalMembers(node, func(*doc.Node) bool { return true })
	case schema.Boolean:
		return strconv.Quote(strings.ToLower(node.Text))
	}
	return strconv.Quote(node.Text)
}

// canonicalMembers is canonical for those members of an object that count.
func canonicalMembers(object *doc.Node, counts func(member *doc.Node) bool) string {
	var parts []string
	for member := range object.Members() {
		if counts(member) {
			parts = append(parts, strconv.Quote(member.Key)+":"+canonical(member))
		}
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ",") + "}"
}
