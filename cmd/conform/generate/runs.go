package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

// hookRuns are hooks that print and exit in many ways, beside rules. `mcplint test` must come to Claude Code's
// decision, and tell which of their words reach the model.
func hookRuns(r *rand.Rand) []input.Input {
	return repeat(600, func() input.Input {
		event := usually(r, "PreToolUse", "PermissionRequest", "PermissionRequest", "PostToolUse", "PostToolUse",
			"UserPromptSubmit", "SessionStart", "Stop")
		g := &runBuilder{r: r, event: schema.FindEvent(event), in: input.New("%s", event).With(input.Event, event)}
		g.shared = g.event.IsAboutTools()
		var handlers list
		for i := range usually(r, 1, 2) {
			handlers = append(handlers, g.handler(i))
		}
		return g.finish(handlers)
	})
}

// runBuilder gathers one input.
type runBuilder struct {
	r     *rand.Rand
	event *schema.Event
	in    input.Input
	// shared is cleared by a hook that would affect the others of a session.
	shared bool
}

const (
	touch     = "touch " + id
	rewritten = touch + ".b"
	// denied starts a hook's reason. Older releases send the model only that reason, and package blackbox tells a
	// denial from a prompt by this word.
	denied = "denied "
)

func (g *runBuilder) finish(handlers list) input.Input {
	settings := object{"hooks": object{g.event.Name: list{group(handlers...)}}}
	if g.event.IsAboutTools() {
		rules := map[string]list{}
		for _, command := range []string{touch, rewritten} {
			if name := usually(g.r, "", "allow", "ask", "deny"); name != "" && g.event.Guard {
				rules[name] = append(rules[name], "Bash("+command+")")
			}
		}
		if !g.event.Guard {
			rules["allow"] = list{"Bash(" + touch + ")"}
		}
		call := "Bash " + input.JSON(object{"command": touch})
		settings["permissions"] = rules
		g.in = g.in.With(input.About, input.JSON(rules)).With(input.Call, call).
			With(input.Asks, input.CallEnds.Fact(call, "*"))
	}
	if g.shared {
		g.in = g.in.With(input.Share, "runs")
	}
	return g.in.File(settingsPath(schema.Project), settings)
}

// handler makes the hook at that index. The second one is slower, because the order of their ends matters.
func (g *runBuilder) handler(index int) object {
	r, name := g.r, fmt.Sprint(id, index)
	handler := object{"type": schema.CommandHandler, "command": `sh "$CLAUDE_PROJECT_DIR"/` + name + ".sh"}
	extra := usually(r, nil, object{"onFailure": "block"}, object{"onFailure": "block"}, object{"async": true},
		object{"timeout": 1}, object{"timeout": 1, "onFailure": "block"})
	if !g.event.Guard {
		extra = nil
	}
	// When the words of a hook in the background arrive is a matter of timing.
	word := func(kind string) string {
		if extra["async"] == nil {
			g.in = g.in.With(input.Asks, input.TextSent.Fact(name+kind))
		}
		return name + kind
	}
	stdout, status := g.stdout(word), usually(r, 0, 1, 2, 2, 3)
	script := fmt.Sprintf("cat >/dev/null\nsleep %g\ncat <<'END'\n%s\nEND\n", 0.7*float64(index), stdout)
	if r.IntN(2) == 0 {
		script += "echo " + word("stderr") + usually(r, " >&2\n", " >&2\n", " >&2\n", " >&2\n", " >/dev/stderr\n")
	}
	if extra["timeout"] != nil {
		script += "sleep 5\n"
	}
	suitsHTTP := index == 0 && !g.event.AtStart && extra["async"] == nil && extra["timeout"] == nil
	if r.IntN(8) == 0 && suitsHTTP {
		status = usually(r, 200, 201, 403, 500)
		handler = object{"type": schema.HTTPHandler,
			"url": fmt.Sprintf("http://%s/reply/%d/%s.txt", input.StandIn, status, name)}
		g.in = g.in.File("project/"+name+".txt", stdout+"\n")
	} else {
		g.in = g.in.File("project/"+name+".sh", script+fmt.Sprintln("exit", status))
	}
	maps.Copy(handler, extra)
	if g.event.IsAboutTools() {
		handler["if"] = "Bash(" + touch + "*)"
	}
	g.in = g.in.With(input.About, fmt.Sprintf("| %s %q, status %d, %s", handler["type"], stdout, status,
		input.JSON(extra)))
	return handler
}

func (g *runBuilder) stdout(word func(string) string) string {
	switch g.r.IntN(12) {
	case 0:
		return ""
	case 1:
		return word("text")
	}
	answer := input.JSON(g.answer(word))
	if g.r.IntN(6) > 0 {
		return answer
	}
	return pick(g.r, "checking\n"+answer, answer+"\ndone", answer+"\n"+answer, "["+answer+"]", "\ufeff"+answer,
		strings.ReplaceAll(answer, `"`, `'`), strings.ReplaceAll(answer, ",", ",\n"), strings.TrimSuffix(answer, "}"))
}

// answer is JSON that is mostly right.
func (g *runBuilder) answer(word func(string) string) object {
	r := g.r
	specific := object{schema.EventNameKey: g.event.Name}
	answer := object{schema.SpecificOutputKey: specific}
	switch form := r.IntN(8); {
	case form == 0, form < 4 && !g.event.Guard:
		answer = object{"decision": usually(r, "block", "approve", "deny"), "reason": denied + word("reason")}
	case form == 1:
		answer = object{"permissionDecision": "deny", schema.ContextKey: word("context")}
	case g.event.Name == "PermissionRequest":
		decision := object{"behavior": pick(r, "allow", "allow", "deny", "deny", "ask"),
			"message": denied + word("reason")}
		maps.Copy(decision, usually(r, nil, object{"updatedInput": object{"command": rewritten}}))
		specific["decision"] = decision
	case g.event.Guard:
		g.decide(specific, word)
	}
	if r.IntN(3) == 0 || !g.event.Guard {
		specific[schema.ContextKey] = word("context")
	}
	switch r.IntN(20) {
	case 0, 1:
		answer["systemMessage"] = word("notice")
	case 2:
		answer[pick(r, "systemMessage", "reason", "continue", "unknown")] = nil
	case 3:
		delete(specific, schema.EventNameKey)
	case 4:
		specific[schema.EventNameKey] = pick(r, "PostToolUseFailure", "pretooluse")
	case 5:
		answer["continue"] = pick[any](r, true, "false")
	case 6:
		answer["continue"], answer["stopReason"], g.shared = false, "stopped", false
	}
	return answer
}

func (g *runBuilder) decide(specific object, word func(string) string) {
	decision := pick(g.r, "allow", "allow", "ask", "deny", "deny", "block", "")
	// Without a terminal the reason of an ask goes to the model, and not to the user.
	if decision != "" {
		specific["permissionDecision"], specific["permissionDecisionReason"] = decision, "Are you sure?"
	}
	if decision == "deny" {
		specific["permissionDecisionReason"] = denied
	}
	if decision != "ask" && g.r.IntN(4) > 0 {
		specific["permissionDecisionReason"] = denied + word("reason")
	}
	if g.r.IntN(5) == 0 {
		specific["updatedInput"] = usually(g.r, object{"command": rewritten}, object{"description": "none"})
	}
}
