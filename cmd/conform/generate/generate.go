// Package generate derives inputs from the tables in package schema. Whatever they could start is harmless:
// commands are echo, true, touch, a scripted server or hook, or a name that does not exist, and every
// address is the stand-in's.
package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"mcplint/cmd/conform/input"
)

type (
	object = map[string]any
	list   = []any
)

const id = input.ID

// family is a kind of input.
type family struct {
	name string
	// weight is its part of a sample, in percent.
	weight int
	// all lists every input, or for a family that combines parts a few hundred combinations.
	all func(*rand.Rand) []input.Input
}

var families = []family{
	{"settings", 15, settingsKeys},
	{"managed", 4, managedKeys},
	{"policy", 1, policies},
	{"json", 1, jsonForms},
	{"rules", 7, permissionRules},
	{"calls", 12, permissionCalls},
	{"hooks", 10, hookShapes},
	{"matchers", 8, hookMatchers},
	{"runs", 4, hookRuns},
	{"servers", 8, servers},
	{"answers", 3, serverAnswers},
	{"fields", 5, frontMatterFields},
	{"forms", 10, frontMatterForms},
	{"memory", 3, memory},
	{"plugins", 7, plugins},
	{"marketplaces", 2, marketplaces},
}

// Sample draws count distinct inputs from the named families, or from all. A count of 0 takes all that they offer.
func Sample(seed uint64, count int, names ...string) ([]input.Input, error) {
	var chosen []family
	total := 0
	for _, family := range families {
		if len(names) == 0 || slices.Contains(names, family.name) {
			chosen = append(chosen, family)
			total += family.weight
		}
	}
	if len(chosen) < len(names) {
		return nil, fmt.Errorf("the families are %v", Families())
	}
	var sample []input.Input
	// The first family has the most to offer, and so comes last and fills what the others leave.
	for _, family := range slices.Backward(chosen) {
		inputs := family.draw(seed)
		if count > 0 {
			inputs = inputs[:min(len(inputs), (count-len(sample))*family.weight/total)]
		}
		sample = append(sample, inputs...)
		total -= family.weight
	}
	return sample, nil
}

// Families names the kinds of input.
func Families() (names []string) {
	for _, family := range families {
		names = append(names, family.name)
	}
	return names
}

func (f family) draw(seed uint64) (inputs []input.Input) {
	r := rand.New(rand.NewPCG(seed, 0))
	seen := map[string]bool{}
	for _, in := range f.all(r) {
		if hash := in.Hash(); !seen[hash] {
			seen[hash] = true
			inputs = append(inputs, in.Seal().With(input.Family, f.name))
		}
	}
	r.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
	return inputs
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// usually is the usual value three times out of four.
func usually[T any](r *rand.Rand, usual T, others ...T) T {
	if r.IntN(4) > 0 {
		return usual
	}
	return pick(r, others...)
}

func repeat(count int, build func() input.Input) (inputs []input.Input) {
	for range count {
		inputs = append(inputs, build())
	}
	return inputs
}
