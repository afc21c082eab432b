package fix

import (
	"path/filepath"

	"mcplint/lint/discover"
)

// reference is a symbolic link, or a path that is written in a file.
type reference struct {
	from, target string
	// relative is the path as it is written, if it starts in the folder of from.
	relative string
}

// referenceIndex finds the references that a move of a file or folder could break.
type referenceIndex struct {
	// to is keyed by the target, below by each folder above the target, and within by the referring file and each
	// folder above it.
	to, below, within map[string][]reference
}

func newReferenceIndex() *referenceIndex {
	return &referenceIndex{map[string][]reference{}, map[string][]reference{}, map[string][]reference{}}
}

func (index *referenceIndex) add(added reference) {
	index.to[added.target] = append(index.to[added.target], added)
	for above := range discover.Ancestors(filepath.Dir(added.target)) {
		index.below[above] = append(index.below[above], added)
	}
	for above := range discover.Ancestors(added.from) {
		index.within[above] = append(index.within[above], added)
	}
}
