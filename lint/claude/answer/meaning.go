package answer

import (
	"cmp"

	"mcplint/lint/doc"
	"mcplint/schema"
)

// What an answer says, apart from any run.

func blocks(object *doc.Node) bool { return object.Get("decision").Str() == "block" }

// Denies reports whether an answer that is taken refuses the action of an event that can be blocked.
func Denies(object *doc.Node) bool {
	specific := object.Get(schema.SpecificOutputKey)
	return blocks(object) || specific.Get("permissionDecision").Str() == "deny" ||
		specific.Get("decision", "behavior").Str() == "deny"
}

// Approves reports whether an answer on PreToolUse lets the call run without a prompt.
func Approves(object *doc.Node) bool {
	return object.Get("decision").Str() == "approve" ||
		object.Get(schema.SpecificOutputKey, "permissionDecision").Str() == "allow"
}

// ContinuesTurn reports whether an answer on Stop sends Claude back to work.
func ContinuesTurn(object *doc.Node) bool {
	specific := object.Get(schema.SpecificOutputKey)
	context := specific.Get(schema.ContextKey)
	mayHaveText := context != nil && (context.Type == 0 || context.Text != "")
	addsContext := mayHaveText && specific.Get(schema.EventNameKey) != nil
	return !object.Get("continue").IsFalse() && (blocks(object) || addsContext)
}

func reasonOf(object *doc.Node) string {
	return cmp.Or(object.Get(schema.SpecificOutputKey, "permissionDecisionReason").Str(), object.Get("reason").Str())
}

// IsForClaude distinguishes an object that can only be meant as an answer from a log line. It accepts nil.
func IsForClaude(object *doc.Node) bool {
	return Denies(object) || object.Get(schema.SpecificOutputKey) != nil
}

// IsAnswer reports whether an object sets a key that Claude Code reads.
func IsAnswer(object *doc.Node) bool {
	for member := range object.Members() {
		if schema.Find(schema.AnswerFields, member.Key) != nil {
			return true
		}
	}
	return false
}
