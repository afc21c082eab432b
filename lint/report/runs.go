package report

// Run is the result of running the hooks on one call or event.
type Run struct {
	Event string `json:"event"`
	Title string `json:"title"`
	// Decision comes from a rule or a hook. Outcome is the final result for a call, with the permission mode applied.
	Decision string   `json:"decision"`
	Outcome  string   `json:"outcome,omitzero"`
	By       *Decider `json:"by,omitzero"`
	Expected string   `json:"expected,omitzero"`
	Met      *bool    `json:"met,omitzero"`

	// EndsTurn means that the model gets no further request in this turn.
	EndsTurn     bool     `json:"endsTurn,omitzero"`
	UpdatedInput string   `json:"updatedInput,omitzero"`
	ToModel      []string `json:"toModel"`
	ToUser       []string `json:"toUser"`
	ToNobody     []string `json:"toNobody"`

	Hooks  []Hook `json:"hooks"`
	NotRun []Hook `json:"notRun,omitzero"`
	// Dropped are the settings files that Claude Code drops, with whatever rules and hooks they hold.
	Dropped []FileLine `json:"droppedFiles,omitzero"`
}

// Decider is the hook, rule, setting or default that settles a run.
type Decider struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	FileLine
}

// Hook is a handler of a run.
type Hook struct {
	Event   string `json:"event"`
	Type    string `json:"type"`
	Command string `json:"command"`
	FileLine
	Exit         *int   `json:"exit,omitzero"`
	HTTPStatus   int    `json:"httpStatus,omitzero"`
	Milliseconds *int64 `json:"ms,omitzero"`
	Decision     string `json:"decision,omitzero"`
	// Why explains a hook that gave no answer.
	Why string `json:"why,omitzero"`
}
