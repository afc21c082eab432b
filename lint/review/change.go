package review

// Direction says whether a change lets Claude do more.
type Direction uint8

// The directions, in the order in which they are shown.
const (
	Wider   Direction = iota + 1
	Changed           // neither clearly wider nor clearly narrower
	Narrower
)

func (d Direction) String() string { return [...]string{"", "wider", "changed", "narrower"}[d] }

// Topic is what a change is about.
type Topic uint8

// The topics, in the order in which they are shown.
const (
	Permissions Topic = iota
	Settings
	Hooks
	Servers
	Plugins
	Skills
	Agents
	Context
	Checks // .mcplint.yaml and baselines
)

func (t Topic) String() string {
	return [...]string{"permissions", "settings", "hooks", "servers", "plugins", "skills", "agents", "context",
		"checks"}[t]
}

// Change is one difference in what Claude may do.
type Change struct {
	Direction Direction
	Topic     Topic
	// Path is absolute. Line is in the working tree's file. For something removed, it is the line of the enclosing
	// value, or 1.
	Path string
	Line int
	// Call is an example call for a change of permissions, or nil.
	Call *Call

	// subject replaces the message in a long list. Both contain the marks of marks.go.
	subject, message string
}

// Call is a tool call with its decision before and after.
type Call struct {
	Tool  string `json:"tool"`
	Input string `json:"input"`
	// Before and After are "deny", "ask" or "allow".
	Before string `json:"before"`
	After  string `json:"after"`
	// Mode is set if the decisions hold in that permission mode, and not in the project's own.
	Mode string `json:"mode,omitzero"`
}

// Message is the change as a sentence in plain text.
func (c *Change) Message() string { return plainText(c.message) }

type changeKey struct {
	place
	message string
}

// add records a change, once even if several projects see it. The caller may still set the result's Call.
func (r *reviewer) add(direction Direction, topic Topic, at place, subject, message string) *Change {
	change := Change{Direction: direction, Topic: topic, Path: at.path, Line: at.line, subject: subject,
		message: message}
	if key := (changeKey{at, message}); !r.seen[key] {
		r.seen[key] = true
		r.changes = append(r.changes, change)
		return &r.changes[len(r.changes)-1]
	}
	return &change
}
