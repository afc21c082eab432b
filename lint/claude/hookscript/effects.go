package hookscript

import (
	"slices"
	"strings"
	"sync"

	"mcplint/lint/claude/answer"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// maxTools bounds the number of tools for which a hook is interpreted separately.
const maxTools = 8

// LosesEffectWithout reports whether the hook would gain a kind of effect if the event had the missing field.
func (h *Hook) LosesEffectWithout(read *MissingRead) bool {
	losesEffectFor := func(tools ...string) bool {
		without := h.interpret(assumptions{tools: tools, missingIsFalse: true}).effects()
		with := h.interpret(assumptions{tools: tools, missingIsFalse: true, extraKey: read.Name}).effects()
		return with&^without != 0
	}
	if len(read.Tools) == 0 || len(read.Tools) > maxTools {
		return losesEffectFor(h.Tools...)
	}
	return slices.ContainsFunc(read.Tools, func(tool string) bool { return losesEffectFor(tool) })
}

// HasSameEffectsFor reports whether the hook has the same kinds of effect for calls of both tools.
func (h *Hook) HasSameEffectsFor(tool, other string) bool {
	return h.interpretFor(tool).effects() == h.interpretFor(other).effects()
}

func (h *Hook) interpretFor(tool string) *Facts {
	return h.interpret(assumptions{tools: []string{tool}})
}

// effects returns a bit for each kind of effect that the hook may have.
func (f *Facts) effects() (kinds uint) {
	answers := func(test func(*doc.Node) bool) bool {
		return slices.ContainsFunc(f.Answers, func(a *Answer) bool { return slices.ContainsFunc(a.Objects, test) })
	}
	for i, does := range [...]bool{
		answers(answer.Denies) || slices.ContainsFunc(f.Exits, (*Exit).MayBlock),
		answers(hasText),
		slices.ContainsFunc(f.Messages, func(printed *Print) bool { return !printed.AfterError }),
		f.KeepsState || f.Appends,
		f.CallsOut,
		f.Incomplete,
	} {
		if does {
			kinds |= 1 << i
		}
	}
	return kinds
}

// hasText reports whether an answer may carry a message, as opposed to only a decision.
func hasText(node *doc.Node) bool {
	isLabel := node.Key == schema.EventNameKey || node.Key == "decision" || node.Key == "permissionDecision"
	return !isLabel && (node.Type == 0 || node.Str() != "") || slices.ContainsFunc(node.Children, hasText)
}

// addMissingReadsByTool interprets the hook once for each tool that lacks a key that the hook reads. This finds the
// missing reads in a branch for one tool, and a matched tool whose own name for the key is never read.
func (h *Hook) addMissingReadsByTool(facts *Facts) {
	tools := h.Tools
	if tools == nil {
		tools = facts.comparedTools
	}
	if len(h.Tools) == 1 || len(tools) > maxTools {
		return
	}
	// If the hook fires for every tool, the fields that it reads whatever the tool may exist for an MCP tool.
	readForAnyTool := sync.OnceValue(func() []string {
		if h.Tools != nil {
			return nil
		}
		return h.interpretFor(schema.MCPPrefix).Fields
	})
	for _, tool := range tools {
		suspects := h.suspectFields(tool, facts.Fields)
		if len(suspects) == 0 {
			continue
		}
		for _, read := range h.interpretFor(tool).MissingReads {
			if slices.Contains(suspects, read.Path()) && !slices.Contains(readForAnyTool(), read.Path()) {
				facts.MissingReads = append(facts.MissingReads, read)
			}
		}
	}
}

// suspectFields returns the fields that the tool lacks, and that the hook probably reads by mistake.
func (h *Hook) suspectFields(tool string, fields []string) (suspects []string) {
	for _, path := range fields {
		parent, key, nested := strings.Cut(path, ".")
		if !nested || toolMayHave(tool, parent, key) {
			continue
		}
		meant := schema.MeantField(h.Site.Event, tool, parent, key)
		neverReadsMeant := meant != "" && !slices.Contains(fields, meant)
		if neverReadsMeant || h.Tools == nil && schema.ToolsWith(parent, key) == nil {
			suspects = append(suspects, path)
		}
	}
	return suspects
}
