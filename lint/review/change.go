package review

// Direction says whether a change lets Claude do more.
type Direction uint8

// The directions, in the order in which they are shown.
const (
	Wider   Direction = iota + 1
	Changed           // neither can be told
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
	// Path is absolute. Line is one of the working tree's file: for what is gone, that of what held it, or 1.
	Path string
	Line int
	// Call is the example of a change of permissions, or nil.
	Call *Call

	// subject stands for the message in a long list. In both, marks set users' text apart.
	subject, message string
}

// Call is a call with what becomes of it on each side.
type Call struct {
	Tool  string `json:"tool"`
	Input string `json:"input"`
	// Before and After are "deny", "ask" or "allow".
	Before string `json:"before"`
	After  string `json:"after"`
	// Mode is the permission mode in which that holds, if it does not in the project's own.
	Mode string `json:"mode,omitzero"`
}

// Message is the change as a sentence in plain text.
func (c *Change) Message() string { return plain(c.message) }

type changeKey struct {
	place
	message string
}

// add notes a change once, however many projects see it.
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
