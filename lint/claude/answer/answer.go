// Package answer models how Claude Code interprets a hook's output and exit status. The same functions serve hooks
// that were run and hooks whose scripts were only analysed.
package answer

import (
	"cmp"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Run is the output and the exit status of one run of a hook.
type Run struct {
	// Command is the handler's command, which Claude Code puts before the reason of a block.
	Command        string
	Stdout, Stderr string
	Status         int
	TimedOut       bool
	// Async and BlockOnFailure are the handler's "async" and "onFailure".
	Async, BlockOnFailure bool
}

// Decision is what a hook decides about its event's action. If several hooks decide, the greatest value wins.
type Decision uint8

// The decisions. Deny stands for a block on any event.
const (
	None Decision = iota
	Allow
	Ask
	Defer
	Deny
)

// Verdict is what Claude Code makes of a Run.
type Verdict struct {
	Decision Decision
	Reason   string
	// Halt means that the turn ends.
	Halt         bool
	UpdatedInput *doc.Node
	// Answer is the JSON on stdout, to which the spans of nodes refer, or "".
	Answer string
	// Failed marks a hook error: a status but 0 and 2 without an answer, a timeout, or a rejected answer.
	Failed                    bool
	ToModel, ToUser, ToNobody []string
	Flaws                     []Flaw
}

// blockingStatus is the one exit status that blocks.
const blockingStatus = 2

// Evaluate says what Claude Code does after a hook's run.
func Evaluate(event *schema.Event, run Run) Verdict {
	j := evaluation{event: event, output: event.Output(), run: run}
	j.run.Stdout, j.run.Stderr = trim(run.Stdout), trim(run.Stderr)
	if run.TimedOut {
		j.tell(schema.ToNobody, j.run.Stdout, j.run.Stderr)
		j.fail("the hook timed out")
		return j.Verdict
	}
	first, _, _ := strings.Cut(j.run.Stdout, "\n")
	if object := Parse(first); object.Get("async").IsTrue() {
		j.run.Async, j.run.Stdout = true, trim(j.run.Stdout[len(first):])
	}
	object, flaw := readStdout(event, j.run.Stdout)
	if object != nil {
		j.Answer, j.Flaws = j.run.Stdout, Check(event, object, run.Status)
	} else if flaw != nil && (run.Status != blockingStatus || flaw.Kind != TextBesideJSON) {
		j.Flaws = []Flaw{*flaw}
	}
	if object == nil && run.Status == 0 && IsForClaude(Parse(j.run.Stderr)) {
		j.Flaws = append(j.Flaws, JSONOnStderr())
	}
	rejected := firstRejection(j.Flaws)
	switch {
	case j.run.Async:
		j.inBackground(object, rejected != nil)
	case object != nil && (rejected == nil || rejected.Kind == OtherEvent && blocks(object)):
		j.apply(object, rejected == nil)
	default:
		j.withoutAnswer(rejected)
	}
	return j.Verdict
}

func trim(text string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), source.ByteOrderMark))
}

func blocks(object *doc.Node) bool { return object.Get("decision").Str() == "block" }

type evaluation struct {
	Verdict
	event  *schema.Event
	output *schema.Output
	run    Run
}

func (j *evaluation) tell(audience schema.Audience, texts ...string) {
	for _, text := range texts {
		if text == "" {
			continue
		}
		if audience&schema.ToModel != 0 {
			j.ToModel = append(j.ToModel, text)
		}
		if audience&schema.ToUser != 0 {
			j.ToUser = append(j.ToUser, text)
		}
		if audience == 0 {
			j.ToNobody = append(j.ToNobody, text)
		}
	}
}

// addContext gives the model only the start of a text that is too long.
func (j *evaluation) addContext(audience schema.Audience, text string) {
	end := len(text)
	if audience&schema.ToModel != 0 && CheckContext(nil, text) != nil {
		end = source.UTF16Units.Offset(text, schema.HookContextPreview)
	}
	j.tell(audience, text[:end])
	j.tell(schema.ToNobody, text[end:])
}

// block refuses the action, where the event lets a hook do that, and gives the reason.
func (j *evaluation) block(audience schema.Audience, reason string) {
	if j.event.Blocking == schema.BlocksOnExit2 {
		j.Decision, j.Reason = Deny, reason
	}
	j.tell(audience, reason)
}

func (j *evaluation) fail(message string) {
	j.Failed = true
	if j.event.Blocking == schema.BlocksOnFailure || j.run.BlockOnFailure && j.event.Blocking != 0 && !j.run.Async {
		j.Decision, j.Reason = Deny, message
		j.tell(cmp.Or(j.output.Blocked, schema.ToModel), message)
	} else {
		j.tell(j.output.Failed, message)
	}
}

func (j *evaluation) stderrReason() string {
	return "[" + j.run.Command + "]: " + cmp.Or(j.run.Stderr, "No stderr output")
}

func (j *evaluation) withoutAnswer(rejected *Flaw) {
	run := j.run
	switch {
	case run.Status == blockingStatus && rejected != nil && rejected.Kind == OtherEvent:
		j.tell(schema.ToNobody, run.Stdout, run.Stderr)
		j.block(j.output.Blocked, "["+run.Command+"]: its output could not be processed")
	case run.Status == blockingStatus && j.event.Blocking != schema.BlocksOnFailure:
		j.tell(schema.ToNobody, run.Stdout)
		j.block(j.output.Blocked, j.stderrReason())
		if run.Stderr == "" && run.Stdout != "" && rejected == nil && j.output.Blocked != 0 {
			j.Flaws = append(j.Flaws, ReasonOnStdout(j.event))
		}
	case rejected != nil && (rejected.Kind != OtherEvent || run.Status == 0):
		j.failWith(rejected)
	case run.Status != 0:
		j.tell(schema.ToNobody, run.Stdout)
		j.fail(cmp.Or(run.Stderr, "No stderr output"))
	case j.output.NeedsPath && run.Stdout == "":
		j.Flaws = append(j.Flaws, NoPath(j.event))
		j.fail("the hook printed no path")
	default:
		j.addContext(j.output.Text, run.Stdout)
		j.tell(schema.ToNobody, run.Stderr)
		if flaw := CheckContext(nil, run.Stdout); flaw != nil && j.output.Text&schema.ToModel != 0 {
			j.Flaws = append(j.Flaws, *flaw)
		}
	}
}

// failWith passes on a rejected answer if it is JSON at all, and stderr if the status is bad too.
func (j *evaluation) failWith(rejected *Flaw) {
	message := "the hook " + rejected.Message
	add := func(text string, isPassed bool) {
		if isPassed && text != "" {
			message += "\n" + text
		} else {
			j.tell(schema.ToNobody, text)
		}
	}
	add(j.run.Stdout, rejected.Kind != BrokenJSON)
	add(j.run.Stderr, j.run.Status != 0)
	j.fail(message)
}

// inBackground decides nothing. What the hook has to say goes to the model with a later request.
func (j *evaluation) inBackground(object *doc.Node, rejected bool) {
	if object == nil || rejected {
		j.tell(schema.ToNobody, j.run.Stdout)
	} else {
		j.tell(schema.ToModel, object.Get(schema.SpecificOutputKey, schema.ContextKey).Str(),
			object.Get("systemMessage").Str())
		if flaw := checkBackground(j.event, object); flaw != nil {
			j.Flaws = append(j.Flaws, *flaw)
			j.tell(schema.ToNobody, reasonOf(object))
		}
	}
	if j.run.Status == blockingStatus {
		j.tell(schema.ToModel, j.run.Stderr)
	} else {
		j.tell(schema.ToNobody, j.run.Stderr)
	}
}

// apply acts on a valid answer. Unless whole is set, hookSpecificOutput is ignored.
func (j *evaluation) apply(object *doc.Node, whole bool) {
	var specific *doc.Node
	if whole {
		specific = object.Get(schema.SpecificOutputKey)
	}
	hasFailed := j.run.Status != 0 && j.run.Status != blockingStatus
	if hasFailed && j.run.BlockOnFailure && !Denies(object) {
		j.tell(schema.ToNobody, j.run.Stdout)
		j.fail(cmp.Or(j.run.Stderr, "No stderr output"))
		return
	}
	field := func(name string) *doc.Node {
		if schema.Find(j.output.Specific, name) == nil {
			return nil
		}
		return specific.Get(name)
	}
	if j.output.Verbatim && j.run.Status == 0 && !blocks(object) {
		j.tell(j.output.Text, j.run.Stdout)
	} else {
		j.tell(audienceIf(j.output.Notifies, schema.ToUser), object.Get("systemMessage").Str())
	}
	j.addContext(audienceIf(!j.output.DropsContext, schema.ToModel), field(schema.ContextKey).Str())
	if object.Get("continue").IsFalse() {
		j.Halt = j.output.Halts
		j.tell(audienceIf(j.Halt, schema.ToUser), object.Get("stopReason").Str())
	}
	j.decide(object, field)
}

// decide takes the decision from an answer. field looks up a key that is specific to the event.
func (j *evaluation) decide(object *doc.Node, field func(name string) *doc.Node) {
	j.UpdatedInput = field("updatedInput")
	reason := cmp.Or(field("permissionDecisionReason").Str(), object.Get("reason").Str())
	decision := decisionOf(field("permissionDecision").Str())
	switch answer := field("decision"); {
	case answer != nil:
		j.Decision, j.UpdatedInput = decisionOf(answer.Get("behavior").Str()), answer.Get("updatedInput")
		if j.Decision == Deny {
			j.Reason, j.Halt = answer.Get("message").Str(), answer.Get("interrupt").IsTrue()
			j.tell(schema.ToModel, j.Reason)
		}
	case blocks(object), decision == Deny:
		j.block(j.output.Reason, cmp.Or(reason, "Blocked by hook"))
	case j.run.Status == blockingStatus:
		j.tell(schema.ToNobody, reason)
		j.block(j.output.Blocked, j.stderrReason())
		return
	case decision == Ask:
		j.Decision, j.Reason = Ask, reason
		j.tell(schema.ToUser, reason)
	default:
		if decision == None && object.Get("decision").Str() == "approve" && j.event.Name == "PreToolUse" {
			decision = Allow
		}
		j.Decision, j.Reason = decision, reason
		j.tell(schema.ToNobody, reason)
	}
	j.tell(schema.ToNobody, j.run.Stderr)
}

func audienceIf(heard bool, audience schema.Audience) schema.Audience {
	if !heard {
		return schema.ToNobody
	}
	return audience
}

func decisionOf(word string) Decision {
	switch word {
	case "allow":
		return Allow
	case "ask":
		return Ask
	case "defer":
		return Defer
	case "deny":
		return Deny
	}
	return None
}

func reasonOf(object *doc.Node) string {
	return cmp.Or(object.Get(schema.SpecificOutputKey, "permissionDecisionReason").Str(), object.Get("reason").Str())
}

// IsForClaude distinguishes an object that can only be meant as an answer from a log line. It accepts nil.
func IsForClaude(object *doc.Node) bool {
	return Denies(object) || object.Get(schema.SpecificOutputKey) != nil
}

// Denies reports whether an answer that is taken refuses the action of an event that can be blocked.
func Denies(object *doc.Node) bool {
	specific := object.Get(schema.SpecificOutputKey)
	return blocks(object) || specific.Get("permissionDecision").Str() == "deny" ||
		specific.Get("decision", "behavior").Str() == "deny"
}

// IncompleteInput is the flaw of an updatedInput that lacks a field which the tool needs.
func IncompleteInput(input *doc.Node, missing string) Flaw {
	return Flaw{
		Kind: MissingKey, Node: input, Message: "prints an updatedInput without " + doc.Quote(missing),
		effect: "it replaces the whole input, so Claude Code refuses the call",
	}
}
