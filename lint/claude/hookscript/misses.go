package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// maxTools bounds the tools for which a hook is followed once each.
const maxTools = 8

func (m *machine) miss(origin Origin, name string, at place) *Miss {
	resolved := at.resolve()
	m.steps += len(m.facts.Misses)
	for _, miss := range m.facts.Misses {
		if miss.Location == resolved && miss.Name == name {
			return miss
		}
	}
	miss := &Miss{Location: resolved, Origin: origin, Name: name}
	m.facts.Misses = append(m.facts.Misses, miss)
	return miss
}

// missing marks a value as coming from a read in vain.
func (v *value) missing(miss *Miss) *value {
	if miss == nil || v.miss != nil {
		return v
	}
	marked := *v
	marked.miss = miss
	return &marked
}

// memberOfMissing is a member that a value lacks, which may itself stand for a missing field.
func memberOfMissing(owner *value, key string) *value {
	if owner.miss != nil && owner.miss.Member == "" {
		owner.miss.Member = key
	}
	return absent.missing(owner.miss)
}

// works reports whether the value may stand in for one that was sought in vain, which a constant does not.
func (v *value) works() bool {
	switch {
	case v.miss != nil:
		return false
	case v.kind == choiceKind:
		return slices.ContainsFunc(v.items, (*value).works)
	case v.kind == textKind:
		return v.fromEvent || strings.Contains(v.text, answer.Unknown)
	}
	return v.kind <= foreignKind || v.isEvent()
}

// fallBack notes that one value is used where the other is empty.
func fallBack(first, second *value) {
	// A variable or an argument with a default is an option.
	isOption := first.miss != nil && first.miss.Origin != Field && second.miss == nil && !second.isBlank()
	if first.miss != nil && (second.works() || isOption) {
		first.miss.HasFallback = true
	}
	if first.miss != nil && second.miss == nil && !second.isNothing() {
		first.miss.HasDefault = true
	}
	// Of several names that are tried in vain, the first stands for all.
	if second.miss != nil && (first.works() || first.miss != nil && first.miss != second.miss) {
		second.miss.HasFallback = true
	}
}

// replacing gives the new value, and notes if that works where the old one was sought in vain.
func replacing(old, v *value) *value {
	if old != nil && old.miss != nil && v.works() {
		old.miss.HasFallback = true
	}
	return v
}

// inPlaceOf is the second of two values, where the first has turned out to be empty.
func inPlaceOf(first, second *value) *value {
	fallBack(first, second)
	if first.miss == nil || second.works() {
		return second
	}
	marked := *second
	marked.miss = first.miss
	return &marked
}

// decide notes that a branch depends on a value.
func (m *machine) decide(v *value) {
	if v.miss != nil {
		v.miss.Decides = true
	}
}

// pass notes that values leave the script.
func (m *machine) pass(values ...*value) {
	for _, v := range values {
		if v.miss != nil {
			v.miss.Passed = true
		}
	}
}

// tested is the outcome of a test of a value.
func (m *machine) tested(v *value) truth {
	if m.missingFails && v.miss != nil {
		return never
	}
	return maybe
}

// LosesWorkBy reports whether the hook would do a kind of thing that it never does now, if the event had the field.
// Read must have been called.
func (h *Hook) LosesWorkBy(miss *Miss) bool {
	losesWorkOn := func(tools ...string) bool {
		without := h.follow(premise{tools: tools, missingFails: true}).work()
		return h.follow(premise{tools: tools, missingFails: true, supplied: miss.Name}).work()&^without != 0
	}
	if len(miss.Tools) == 0 || len(miss.Tools) > maxTools {
		return losesWorkOn(h.Tools...)
	}
	return slices.ContainsFunc(miss.Tools, func(tool string) bool { return losesWorkOn(tool) })
}

// WorksAlikeFor reports whether the hook does the same kinds of thing for calls of both tools.
// Read must have been called.
func (h *Hook) WorksAlikeFor(tool, other string) bool {
	return h.follow(premise{tools: []string{tool}}).work() == h.follow(premise{tools: []string{other}}).work()
}

// work has a bit for each kind of thing that a hook may do.
func (f *Facts) work() (kinds uint) {
	answers := func(test func(*doc.Node) bool) bool {
		return slices.ContainsFunc(f.Answers, func(a *Answer) bool { return slices.ContainsFunc(a.Objects, test) })
	}
	for i, does := range [...]bool{
		answers(answer.Denies) || slices.ContainsFunc(f.Exits, (*Exit).MayBlock),
		answers(hasText),
		slices.ContainsFunc(f.Messages, func(said *Print) bool { return !said.AfterError }),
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

// hasText tells an answer that may say something from one that only lets the action go on.
func hasText(node *doc.Node) bool {
	isLabel := node.Key == schema.EventNameKey || node.Key == "decision" || node.Key == "permissionDecision"
	return !isLabel && (node.Type == 0 || node.Str() != "") || slices.ContainsFunc(node.Children, hasText)
}

// addMissesByTool follows the hook once for each tool, where a key that it reads is not every tool's. That finds
// the reads in vain within a branch for one tool, and a listed tool whose own key is read nowhere.
func (h *Hook) addMissesByTool(facts *Facts) {
	tools := h.Tools
	if tools == nil {
		tools = facts.comparedTools
	}
	if len(h.Tools) == 1 || len(tools) > maxTools {
		return
	}
	var ofAnyTool *Facts
	for _, tool := range tools {
		isDoubtful := func(path string) bool {
			parent, key, nested := strings.Cut(path, ".")
			if !nested || toolMayHave(tool, parent, key) {
				return false
			}
			meant := schema.MeantField(h.Site.Event, tool, parent, key)
			return meant != "" && !slices.Contains(facts.Fields, meant) ||
				h.Tools == nil && schema.ToolsWith(parent, key) == nil
		}
		doubtful := slices.DeleteFunc(slices.Clone(facts.Fields), func(path string) bool { return !isDoubtful(path) })
		if len(doubtful) == 0 {
			continue
		}
		if ofAnyTool == nil {
			ofAnyTool = new(Facts)
			if h.Tools == nil {
				ofAnyTool = h.follow(premise{tools: []string{schema.MCPPrefix}})
			}
		}
		for _, miss := range h.follow(premise{tools: []string{tool}}).Misses {
			if slices.Contains(doubtful, miss.Path()) && !slices.Contains(ofAnyTool.Fields, miss.Path()) {
				facts.Misses = append(facts.Misses, miss)
			}
		}
	}
}
