// Package effect lists what a configuration has in effect, and compares two such lists. Package fix uses it to
// see whether a fix changes anything else, and package review shows the differences to users.
package effect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/sliceutil"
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
	// Name is a permission list, a dotted key, an event or a server's name. It is "" for the fact that the Owner loads.
	Name string
	// Item tells apart the facts of one Name: the items of a list, or the handlers of an event.
	Item string
}

// Fact is one rule, value, hook, server or component that is in effect.
type Fact struct {
	ID
	// Value is equal for two facts of one ID that mean the same.
	Value string
	Power schema.Power
	// Skipped marks an entry that Claude skips because it is invalid.
	Skipped bool

	// Path is the file or folder that declares it. File and Node may be nil.
	Path string
	File *claude.File
	Node *doc.Node

	// Only the one that matches the fact's Kind is set.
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

// Difference is a fact that was added, removed or changed. Before or After is nil on the side that lacks it.
type Difference struct{ Before, After *Fact }

// Fact returns After, or Before if the fact was removed.
func (d Difference) Fact() *Fact { return cmp.Or(d.After, d.Before) }

// Compare lists the removed and changed facts in the order of before, and then the added ones. If several facts have
// one ID, the first counts.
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

// canonical serialises a value so that layout, key order and the difference between 1 and "1" do not matter.
func canonical(node *doc.Node) string {
	switch node.Type {
	case schema.Array:
		return "[" + strings.Join(sliceutil.Map(node.Children, canonical), ",") + "]"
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
