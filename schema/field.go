package schema

import (
	"slices"
	"strconv"
	"strings"
)

// Type is a set of JSON types. In a Field the empty set accepts anything.
type Type uint8

// The JSON types.
const (
	String Type = 1 << iota
	Number
	Boolean
	Array
	Object
	Null
)

// Names lists the types as JSON Schema spells them.
func (t Type) Names() []string {
	return bitNames(t, []string{"string", "number", "boolean", "array", "object", "null"})
}

// First is the first of the types, in the order of the constants.
func (t Type) First() Type { return t & -t }

// String describes the types for a message, such as "a string or a list".
func (t Type) String() string {
	names := []string{"a string", "a number", "a boolean", "a list", "an object", "null"}
	return strings.Join(bitNames(t, names), " or ")
}

// Loss says how much a faulty value takes with it. The zero value in a Field means as much as its parent's.
type Loss uint8

// The losses, from least to most. A row says LosesEntry, and the model names the kind of entry.
const (
	LosesNothing  Loss = iota + 1 // tolerated or coerced
	LosesSilently                 // the value goes, and Claude says nothing
	LosesKey                      // the value goes, with a message
	LosesEntry                    // the enclosing server, handler or marketplace entry goes
	LosesServer
	LosesHandler
	LosesGroup   // a matcher with its handlers
	LosesEvent   // a key of "hooks"
	LosesHooks   // all of the file's; a skill also loses its grants
	LosesListing // a marketplace's entry
	LosesPolicy  // a part of a managed file, where another file would go whole
	LosesFile    // the whole file goes, or the plugin that it describes
)

// Role says what a value means, so that rules, completion and hover can find it in any kind of file.
type Role uint8

// The roles. On a field with an Item and no Fields, KeyRole gives the role of the map's keys.
const (
	RolePermissionRule Role = iota + 1
	RoleToolName
	RoleHooks
	RoleMatcher
	RoleServers
	RoleServerName
	RoleSkillName
	RoleAgentName
	RoleOutputStyle
	RoleModel
	RoleShellCommand // text that a shell runs
	RoleProgram      // a program that is started without a shell
	RoleExpanded     // text in which ${VAR} is replaced
	RoleEnvName
	RolePluginPath
	RoleDescription
	RoleRuleName // of mcplint
	RoleClient   // the ID of one of Clients
	RoleCall     // one call of a tool, written like a permission rule
)

// Merge is the way in which the values of one key in several files become one.
type Merge uint8

// The ways to merge.
const (
	// MergeByType joins lists, merges objects key by key, and takes any other value from the strongest file.
	MergeByType Merge = iota
	// MergeWhole takes even a list or an object from the strongest file alone.
	MergeWhole
	// MergeUnlessManaged is MergeByType, but a managed value stands alone.
	MergeUnlessManaged
)

// Range bounds a number. With Above, Min itself is too small. A zero Max is no bound.
type Range struct {
	Min, Max       float64
	Above, Integer bool
}

// Contains reports whether the number is in the range.
func (r *Range) Contains(number float64) bool {
	meetsMin := number > r.Min || number == r.Min && !r.Above
	meetsMax := r.Max == 0 || number <= r.Max
	return meetsMin && meetsMax && (!r.Integer || number == float64(int64(number)))
}

// String describes the range, such as "a whole number of at least 1".
func (r *Range) String() string {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	text := "a number"
	if r.Integer {
		text = "a whole number"
	}
	if r.Above {
		text += " above " + number(r.Min)
	} else {
		text += " of at least " + number(r.Min)
	}
	if r.Max != 0 {
		text += " and at most " + number(r.Max)
	}
	return text
}

// Field describes one place in a file. Validation, completion, hover and the exported JSON Schema all read it.
type Field struct {
	Name string
	// Doc says in one sentence what the key does.
	Doc  string
	Type Type
	// Values are the strings that are allowed, or with Open the ones that are known.
	Values []string
	Range  *Range
	// Example is a usual value as JSON, which completion writes where the type alone gives none that works.
	Example string

	// Fields are the keys of an object.
	Fields []Field
	// Item describes the items of a list, or the values of a map with free keys.
	Item *Field
	// Variants add keys to an object, by the value of its key Tag.
	Tag      string
	Variants []Variant

	// Power is what a value here does to what Claude may do. It holds for all that is inside the value.
	Power Power

	// Merge and Strictest say how the values of several settings files become one. Strictest lists the values that
	// win from any file, strictest first.
	Merge     Merge
	Strictest []string
	// Alias is another key for the same thing, which counts only in a file without this one.
	Alias string

	// FormerNames are what early releases or the command line call the key. Settings ignore them.
	FormerNames []string
	// Replacement is what to write instead of a deprecated key.
	Replacement string
	Since       Version
	// NullSince is the release from which null leaves the key unset. Without one, null is a wrong type.
	NullSince Version
	// SparesFileSince is the release before which a fault below this top-level key dropped the file.
	SparesFileSince Version
	// Scopes limits where the key works; zero means wherever its parent does.
	Scopes Scope
	// Barred are the valid values that some scopes cannot choose.
	Barred []BarredValue
	// Newer is a form of the value that older releases refuse.
	Newer *NewerValue

	// Fallback is the JSON that a bad value counts as in a managed file, where a quoted boolean then
	// counts as the boolean.
	// WhenEmpty says what follows from the Fallback "[]".
	Fallback, WhenEmpty string
	// FailsClosedSince is the release from which Fallback and Divisible hold, where that is before ManagedFailsClosed.
	FailsClosedSince Version
	// LockedBy is the dotted name of the managed switch that makes this key count in managed files alone.
	LockedBy string
	// Withholds are the keys beside it that a managed file loses when this one is broken.
	Withholds []string
	// Divisible means that in a managed file a fault inside costs only the member or item that has it.
	Divisible bool

	BadType, BadValue, Missing Loss
	// UnknownKey is set on an object that refuses keys beyond its own.
	UnknownKey Loss

	Role, KeyRole                        Role
	Required, Open, NonEmpty, Deprecated bool
	// OnlyFalse marks a value that false turns off, and that cannot be true.
	OnlyFalse bool
	// OnByDefault marks a switch with a Power that is on where no file sets it.
	OnByDefault bool
	// NoEffect marks a deprecated key that has stopped working.
	NoEffect bool
}

// Variant is one form of a tagged object. The tag "" stands for an object without the key.
type Variant struct {
	Tags   []string
	Fields []Field
}

// Variant is the one for a value of the object's Tag, or nil.
func (f *Field) Variant(tag string) *Variant {
	for i := range f.Variants {
		if slices.Contains(f.Variants[i].Tags, tag) {
			return &f.Variants[i]
		}
	}
	return nil
}

// Keys lists the keys of an object whose Tag has the given value.
func (f *Field) Keys(tag string) []Field {
	if variant := f.Variant(tag); variant != nil {
		return slices.Concat(f.Fields, variant.Fields)
	}
	return f.Fields
}

// Form is the object as it is under one tag, whatever its own Tag says.
func (f *Field) Form(tag string) *Field {
	form := *f
	form.Fields, form.Variants = f.Keys(tag), nil
	return &form
}

// Child finds the field of a key of an object, or returns nil.
func (f *Field) Child(name, tag string) *Field {
	if field := Find(f.Fields, name); field != nil {
		return field
	}
	if variant := f.Variant(tag); variant != nil {
		return Find(variant.Fields, name)
	}
	if f.IsMap() {
		return f.Item
	}
	return nil
}

// WorksIn reports whether the key has an effect in a file of that scope.
func (f *Field) WorksIn(scope Scope) bool { return f.Scopes == 0 || f.Scopes&scope != 0 }

// IsMap reports whether an object in this place has free keys, whose values Item describes.
func (f *Field) IsMap() bool { return f.Item != nil && f.Type&Array == 0 }

// Find returns the field of that name, or nil.
func Find(fields []Field, name string) *Field {
	for i := range fields {
		if fields[i].Name == name {
			return &fields[i]
		}
	}
	return nil
}

// Names lists the names of the fields.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i := range fields {
		names[i] = fields[i].Name
	}
	return names
}

// IsCommentKey reports whether a key is one that people use in place of a comment.
func IsCommentKey(key string) bool {
	return strings.HasPrefix(key, "//") || strings.HasPrefix(key, "_") || strings.HasPrefix(key, "$")
}

// IsLabelKey reports whether an unknown key is there for the reader, such as a comment or a description.
func IsLabelKey(key string) bool {
	switch strings.ToLower(key) {
	case "description", "name", "id", "comment", "comments", "note", "notes", "title", "label", "#":
		return true
	}
	return IsCommentKey(key)
}
