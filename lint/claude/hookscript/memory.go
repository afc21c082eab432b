package hookscript

import (
	"sync"

	"mcplint/lint/syntax/sliceutil"
)

// memory is what one interpretation leaves to the next, since fresh memory costs more than the interpreting does.
// Facts must not point into it.
type memory struct {
	values      sliceutil.Arena[value]
	lists       sliceutil.Arena[*value]
	cells       sliceutil.Arena[cell]
	members     sliceutil.Arena[member]
	objects     sliceutil.Arena[object]
	scopes      sliceutil.Arena[scope]
	functions   sliceutil.Arena[function]
	callRecords sliceutil.Arena[call]
	snapshots   sliceutil.Arena[snapshot]
	// undoLog holds the former values of cells, so that a branch can be rewound.
	undoLog   []change
	freeJoins []*joinPoint
	// touched and gathered are scratch space for merge and union.
	touched  []*cell
	gathered []*value
}

var memoryPool = sync.Pool{New: func() any { return new(memory) }}

func (m *memory) recycle() {
	m.values.Reset()
	m.lists.Reset()
	m.cells.Reset()
	m.members.Reset()
	m.objects.Reset()
	m.scopes.Reset()
	m.functions.Reset()
	m.callRecords.Reset()
	m.snapshots.Reset()
	m.undoLog = m.undoLog[:0]
	memoryPool.Put(m)
}
