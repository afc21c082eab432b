package input

import (
	"bytes"
	"encoding/json"
	"slices"

	"golang.org/x/tools/txtar"
)

// Batches splits inputs into the sets that can share one session.
func Batches(inputs []Input) [][]Input {
	var batches [][]Input
	open := map[string]int{}
	for _, in := range inputs {
		share := in.Get(Share)
		if at, found := open[share]; found && len(batches[at]) < batchSize(share) {
			batches[at] = append(batches[at], in)
			continue
		}
		open[share] = len(batches)
		batches = append(batches, []Input{in})
	}
	return batches
}

func batchSize(share string) int {
	switch share {
	case "":
		return 1
	case SharesByTurns:
		return 1000
	}
	return 60
}

// Pack joins inputs into one project. JSON files of one name are merged: objects by key, lists end to end.
func Pack(inputs []Input) Input {
	var packed Input
	for _, in := range inputs {
		for _, line := range in.Header {
			if !slices.Contains(packed.Header, line) {
				packed.Header = append(packed.Header, line)
			}
		}
		for _, file := range in.Files {
			packed.merge(file)
		}
	}
	return packed
}

func (in *Input) merge(file txtar.File) {
	at := slices.IndexFunc(in.Files, func(other txtar.File) bool { return other.Name == file.Name })
	if at < 0 {
		in.Files = append(in.Files, file)
		return
	}
	if bytes.Equal(in.Files[at].Data, file.Data) {
		return
	}
	var old, added any
	if json.Unmarshal(in.Files[at].Data, &old) == nil && json.Unmarshal(file.Data, &added) == nil {
		in.Files[at].Data = []byte(JSON(Merge(old, added)))
	}
}

// Merge joins two JSON values, and may change the first. Where they cannot be joined, the second wins.
func Merge(old, added any) any {
	switch old := old.(type) {
	case map[string]any:
		if members, isObject := added.(map[string]any); isObject {
			for key, value := range members {
				old[key] = Merge(old[key], value)
			}
			return old
		}
	case []any:
		if items, isList := added.([]any); isList {
			return append(old, items...)
		}
	}
	return added
}

// Nest puts a JSON value below the keys, in new objects.
func Nest(keys []string, value any) any {
	for _, key := range slices.Backward(keys) {
		value = map[string]any{key: value}
	}
	return value
}
