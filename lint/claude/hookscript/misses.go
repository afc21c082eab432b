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

func (in *interpreter) missingRead(origin Origin, name string, at place) *MissingRead {
	resolved := at.resolve()
	in.steps += len(in.facts.MissingReads)
	for _, read := range in.facts.MissingReads {
		if read.Location == resolved && read.Name == name {
			return read
		}
	}
	read := &MissingRead{Location: resolved, Origin: origin, Name: name}
	in.facts.MissingReads = append(in.facts.MissingReads, read)
	return read
}

// withMissing marks a value as coming from a read in vain.
func (v *value) withMissing(read *MissingRead) *value {
	if read == nil || v.missing != nil {
		return v
	}
	marked := *v
	marked.missing = read
	return &marked
}

// memberOfMissing is a member that a value lacks, which may itself stand for a missing field.
func memberOfMissing(owner *value, key string) *value {
	if owner.missing != nil && owner.missing.Member == "" {
		owner.missing.Member = key
	}
	return absent.withMissing(owner.missing)
}

// isUsableFallback reports whether the value may stand in for one that was sought in vain, which a constant does not.
func (v *value) isUsableFallback() bool {
	switch {
	case v.missing != nil:
		return false
	case v.kind == unionKind:
		return slices.ContainsFunc(v.items, (*value).isUsableFallback)
	case v.kind == textKind:
		return v.fromEvent || strings.Contains(v.text, answer.Unknown)
	}
	return v.kind <= opaqueKind || v.isEvent()
}

// noteFallback notes that one value is used where the other is empty.
func noteFallback(first, second *value) {
	// A variable or an argument with a default is an option.
	isOption := first.missing != nil && first.missing.Origin != Field && second.missing == nil && !second.isBlank()
	if first.missing != nil && (second.isUsableFallback() || isOption) {
		first.missing.HasFallback = true
	}
	if first.missing != nil && second.missing == nil && !second.isNullish() {
		first.missing.HasDefault = true
	}
	// Of several names that are tried in vain, the first stands for all.
	if second.missing != nil && (first.isUsableFallback() || first.missing != nil && first.missing != second.missing) {
		second.missing.HasFallback = true
	}
}

// noteReplacement gives the new value, and notes if that works where the old one was sought in vain.
func noteReplacement(old, v *value) *value {
	if old != nil && old.missing != nil && v.isUsableFallback() {
		old.missing.HasFallback = true
	}
	return v
}

// fallbackValue is the second of two values, where the first has turned out to be empty.
func fallbackValue(first, second *value) *value {
	noteFallback(first, second)
	if first.missing == nil || second.isUsableFallback() {
		return second
	}
	marked := *second
	marked.missing = first.missing
	return &marked
}

// noteBranchOn notes that a branch depends on a value.
func (in *interpreter) noteBranchOn(v *value) {
	if v.missing != nil {
		v.missing.AffectsBranch = true
	}
}

// noteEscape notes that values leave the script.
func (in *interpreter) noteEscape(values ...*value) {
	for _, v := range values {
		if v.missing != nil {
			v.missing.Escapes = true
		}
	}
}

// undecided is the outcome of a test of a value.
func (in *interpreter) undecided(v *value) truth {
	if in.missingIsFalse && v.missing != nil {
		return never
	}
	return maybe
}

// LosesEffectWithout reports whether the hook would do a kind of thing that it never does now, if the event had the
// field. Read must have been called.
func (h *Hook) LosesEffectWithout(read *MissingRead) bool {
	losesWorkOn := func(tools ...string) bool {
		without := h.interpret(assumptions{tools: tools, missingIsFalse: true}).effects()
		return h.interpret(assumptions{tools: tools, missingIsFalse: true, extraKey: read.Name}).effects()&^without != 0
	}
	if len(read.Tools) == 0 || len(read.Tools) > maxTools {
		return losesWorkOn(h.Tools...)
	}
	return slices.ContainsFunc(read.Tools, func(tool string) bool { return losesWorkOn(tool) })
}

// HasSameEffectsFor reports whether the hook does the same kinds of thing for calls of both tools.
// Read must have been called.
func (h *Hook) HasSameEffectsFor(tool, other string) bool {
	return h.interpret(assumptions{tools: []string{tool}}).effects() == h.interpret(assumptions{tools: []string{other}}).effects()
}

// effects has a bit for each kind of thing that a hook may do.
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

// hasText tells an answer that may say something from one that only lets the action go on.
func hasText(node *doc.Node) bool {
	isLabel := node.Key == schema.EventNameKey || node.Key == "decision" || node.Key == "permissionDecision"
	return !isLabel && (node.Type == 0 || node.Str() != "") || slices.ContainsFunc(node.Children, hasText)
}

// addMissingReadsByTool follows the hook once for each tool, where a key that it reads is not every tool's. That finds
// the reads in vain within a branch for one tool, and a listed tool whose own key is read nowhere.
func (h *Hook) addMissingReadsByTool(facts *Facts) {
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
				ofAnyTool = h.interpret(assumptions{tools: []string{schema.MCPPrefix}})
			}
		}
		for _, read := range h.interpret(assumptions{tools: []string{tool}}).MissingReads {
			if slices.Contains(doubtful, read.Path()) && !slices.Contains(ofAnyTool.Fields, read.Path()) {
				facts.MissingReads = append(facts.MissingReads, read)
			}
		}
	}
}
