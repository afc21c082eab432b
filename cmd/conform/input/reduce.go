package input

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Reduce takes away files, JSON values and lines for as long as what is left still shows the fault.
func Reduce(in Input, shows func(Input) bool) Input {
	for shrunk := true; shrunk; {
		shrunk = false
		for candidate := range in.smaller() {
			if shrunk = shows(candidate); shrunk {
				in = candidate
				break
			}
		}
	}
	return in
}

// smaller yields the input with one part less, the largest parts first.
func (in Input) smaller() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for i, file := range in.Files {
			rest := Input{in.Header, slices.Delete(slices.Clone(in.Files), i, i+1)}
			if !yield(rest) {
				return
			}
			for _, text := range shorter(file.Data) {
				if !yield(rest.File(file.Name, text)) {
					return
				}
			}
		}
	}
}

func shorter(data []byte) (texts []string) {
	var value any
	if json.Unmarshal(data, &value) == nil {
		for _, smaller := range pruned(value) {
			texts = append(texts, encode(smaller, "  "))
		}
		return texts
	}
	lines := slices.Collect(strings.Lines(string(data)))
	for i := range lines {
		texts = append(texts, strings.Join(slices.Concat(lines[:i], lines[i+1:]), ""))
	}
	return texts
}

// pruned lists the copies of a JSON value that lack one member or item, at any depth.
func pruned(value any) (copies []any) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			without := maps.Clone(value)
			delete(without, key)
			copies = append(copies, without)
			for _, child := range pruned(value[key]) {
				with := maps.Clone(value)
				with[key] = child
				copies = append(copies, with)
			}
		}
	case []any:
		for i := range value {
			copies = append(copies, slices.Delete(slices.Clone(value), i, i+1))
			for _, child := range pruned(value[i]) {
				copies = append(copies, slices.Replace(slices.Clone(value), i, i+1, child))
			}
		}
	}
	return copies
}
