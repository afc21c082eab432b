package claude

import (
	"cmp"
	"slices"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// FaultKind is a way in which a value departs from its table.
type FaultKind uint8

// The kinds of Fault.
const (
	WrongType     FaultKind = iota + 1
	BadValue                // outside Values or Range, or empty
	MissingKey              // Node is the object, and Field the key that it lacks
	MisspeltKey             // Field is the key that was meant
	UnknownKey              // Field is the object's
	WrongScope              // the key does nothing in this file's scope
	TooNew                  // the target release does not know the key
	DeprecatedKey           // it may still work
)

// Fault is one departure from a table, with what Claude loses by it.
type Fault struct {
	Kind  FaultKind
	Node  *doc.Node
	Field *schema.Field
	Loss  schema.Loss
}

// invalidates tells a value that fails validation from a key that is only passed over.
func (f Fault) invalidates() bool {
	return f.Kind == WrongType || f.Kind == BadValue || f.Kind == MissingKey || f.Kind == MisspeltKey && f.Field.Required
}

// Validate compares a value of this file with its table. A nil node has no faults.
func (f *File) Validate(node *doc.Node, field *schema.Field) []Fault {
	v := validation{file: f}
	if node != nil {
		v.value(node, field, schema.LosesFile)
	}
	return v.faults
}

type validation struct {
	file   *File
	faults []Fault
}

func (v *validation) add(kind FaultKind, node *doc.Node, field *schema.Field, loss schema.Loss) {
	v.faults = append(v.faults, Fault{kind, node, field, loss})
}

func (v *validation) value(node *doc.Node, field *schema.Field, inherited schema.Loss) {
	loss := cmp.Or(field.BadType, inherited)
	switch {
	case field.Type != 0 && !node.Is(field.Type):
		v.add(WrongType, node, field, loss)
	case !Allows(field, node):
		v.add(BadValue, node, field, cmp.Or(field.BadValue, loss))
	case node.Is(schema.Object) && (field.Fields != nil || field.Variants != nil || field.IsMap()):
		v.object(node, field, loss)
	case node.Is(schema.Array) && field.Item != nil:
		for _, item := range node.Children {
			v.value(item, field.Item, loss)
		}
	}
}

// Allows reports whether a value of the right type is one that the field takes.
func Allows(field *schema.Field, node *doc.Node) bool {
	if number, ok := node.Number(); ok && field.Range != nil {
		return field.Range.Contains(number)
	}
	if !node.Is(schema.String) {
		return true
	}
	return (node.Text != "" || !field.NonEmpty) && (field.Values == nil || field.Open || slices.Contains(field.Values, node.Text))
}

func (v *validation) object(node *doc.Node, field *schema.Field, loss schema.Loss) {
	tag := node.Get(field.Tag).Str()
	// Under a bad tag nobody can say which keys belong, and the tag is the one cause.
	keysKnown := field.Variants == nil || slices.ContainsFunc(field.Variants, func(variant schema.Variant) bool {
		return slices.Contains(variant.Tags, tag)
	})
	keys := field.Keys(tag)
	misspelt := map[string]int{}
	for member := range node.Members() {
		if child := field.Child(member.Key, tag); child != nil {
			v.member(member, child, loss)
			continue
		}
		refusal := cmp.Or(field.UnknownKey, schema.LosesNothing)
		comment := schema.IsCommentKey(member.Key)
		if !keysKnown || comment && field.UnknownKey == 0 || slices.Contains(v.file.Target().Keys, member.Key) {
			continue
		}
		if meant := schema.Find(keys, near.Miss(member.Key, schema.Names(keys))); meant != nil && !comment {
			misspelt[meant.Name] = len(v.faults)
			v.add(MisspeltKey, member, meant, max(refusal, schema.LosesSilently))
		} else {
			v.add(UnknownKey, member, field, refusal)
		}
	}
	for i := range keys {
		if key := &keys[i]; key.Required && node.Get(key.Name) == nil {
			missing := cmp.Or(key.Missing, key.BadType, loss)
			if at, found := misspelt[key.Name]; found {
				v.faults[at].Loss = max(missing, v.faults[at].Loss)
			} else {
				v.add(MissingKey, node, key, missing)
			}
		}
	}
}

func (v *validation) member(node *doc.Node, field *schema.Field, loss schema.Loss) {
	if !v.file.Target().Has(field.Since) {
		v.add(TooNew, node, field, schema.LosesSilently)
		return
	}
	before := len(v.faults)
	v.value(node, field, loss)
	// A key is validated even where it is ignored, so a fault that costs more than the key comes first.
	if field.Scopes != 0 && field.Scopes&v.file.Scope == 0 && WorstLoss(v.faults[before:]) < schema.LosesEntry {
		v.faults = v.faults[:before]
		v.add(WrongScope, node, field, schema.LosesSilently)
	}
	if field.Deprecated && len(v.faults) == before {
		v.add(DeprecatedKey, node, field, schema.LosesNothing)
	}
}

// WorstLoss is the most that any of the faults costs.
func WorstLoss(faults []Fault) schema.Loss {
	worst := schema.LosesNothing
	for _, fault := range faults {
		worst = max(worst, fault.Loss)
	}
	return worst
}
