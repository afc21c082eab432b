package secret

import (
	"slices"
	"strings"
)

// textSet finds any of many texts at an offset.
type textSet struct {
	sorted []string
	// starts has a bit for the first two bytes of each text, which spares most offsets the search.
	starts [16]uint64
}

func newTextSet(texts []string) textSet {
	slices.Sort(texts)
	set := textSet{sorted: slices.Compact(texts)}
	for _, text := range set.sorted {
		word, bit := startBit(text)
		set.starts[word] |= bit
	}
	return set
}

func startBit(text string) (word uint, bit uint64) {
	var hash uint
	for i := range min(len(text), 2) {
		hash = hash*31 + uint(text[i])
	}
	return hash / 64 % 16, 1 << (hash % 64)
}

func (s *textSet) mayStart(text string) bool {
	word, bit := startBit(text)
	return text != "" && s.starts[word]&bit != 0
}

func (s *textSet) has(text string) bool {
	if !s.mayStart(text) {
		return false
	}
	_, found := slices.BinarySearch(s.sorted, text)
	return found
}

// lengthAtStart returns the length of the member that starts text, whole or cut off by an ellipsis, or 0.
func (s *textSet) lengthAtStart(text string, least int) int {
	if !s.mayStart(text) {
		return 0
	}
	// The one that shares the most with the text is its neighbour in the order.
	at, _ := slices.BinarySearch(s.sorted, text)
	longest := 0
	for _, neighbour := range s.sorted[max(at-1, 0):min(at+1, len(s.sorted))] {
		longest = max(longest, sharedLength(neighbour, text))
	}
	for length := longest; length >= least; length-- {
		if s.has(text[:length]) || strings.HasPrefix(text[length:], "…") {
			return length
		}
	}
	return 0
}

func sharedLength(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
