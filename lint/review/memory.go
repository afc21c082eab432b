package review

import (
	"fmt"
	"slices"
	"strings"

	"mcplint/lint/effect"
	"mcplint/schema"
)

func (p pair) compareMemory() {
	differences := effect.Compare(effect.Of(p.old, effect.Memory), effect.Of(p.now, effect.Memory))
	// A text that only moves to another file is no change.
	moved := map[string]int{}
	for _, d := range differences {
		if d.Before != nil {
			moved[d.Before.Value]--
		}
		if d.After != nil {
			moved[d.After.Value]++
		}
	}
	for _, d := range differences {
		fact := d.Fact()
		file, at := asName(fact.Owner), topOf(fact.Path)
		switch {
		case fact.Name == effect.ImportsOutside && d.After == nil:
			p.add(Narrower, Context, at, file, file+" no longer imports "+asName(fact.Item))
		case fact.Name == effect.ImportsOutside:
			p.add(Wider, Context, at, file, file+" now imports "+asName(fact.Item)+", from outside the repository")
		case d.Before != nil && d.After != nil:
			at.line = firstDifferentLine(p.before.text(fact.Path), p.after.text(fact.Path))
			p.add(Changed, Context, at, file, fmt.Sprintf("%s, which loads at the start, has changed (%+d tokens)",
				file, tokensOf(d.After)-tokensOf(d.Before)))
		case moved[fact.Value] == 0:
		case d.After == nil:
			p.add(Changed, Context, at, file, fmt.Sprintf("%s no longer loads at the start (%+d tokens)", file,
				-tokensOf(fact)))
		default:
			p.add(Changed, Context, at, file, fmt.Sprintf("%s now loads at the start (%+d tokens)", file,
				tokensOf(fact)))
		}
	}
}

// compareMainAgent reports a change to the agent whose body is the session's system prompt.
func (p pair) compareMainAgent() {
	old, now := p.old.MainAgent(), p.now.MainAgent()
	if old != nil && now != nil && old.Path == now.Path && !sameWords(old.Body(), now.Body()) {
		at, file := place{now.Path, firstDifferentLine(old.Source.Text, now.Source.Text)}, p.asPath(now.Path)
		p.add(Changed, Context, at, file, file+", which is the prompt of every session, has changed")
	}
}

func tokensOf(fact *effect.Fact) int { return schema.Tokens(len(fact.Value)) }

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
