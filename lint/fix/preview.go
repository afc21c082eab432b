package fix

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/source"
)

// Difference is the net change to one file.
type Difference struct {
	// From is "" for a new file, and To for a deleted one.
	From, To string
	// Before and After are nil where the file does not exist, and both are nil for one that only moves.
	Before, After *source.File
}

// Preview makes the fixes in memory, and returns the differences that they would make, by path.
func Preview(ctx context.Context, options Options) (*Outcome, []*Difference) {
	m := newMemoryStore(options.Lint.FS)
	options.Lint.FS = m.overlay
	outcome := fixInRounds(ctx, options, m)
	differences := slices.AppendSeq(m.deleted, maps.Values(m.current))
	slices.SortFunc(differences, func(a, b *Difference) int {
		return cmp.Compare(cmp.Or(a.From, a.To), cmp.Or(b.From, b.To))
	})
	return outcome, differences
}

// memoryStore makes changes on an overlay.
type memoryStore struct {
	overlay *source.Overlay
	// current holds the differences of the files that exist, by where they are now.
	current map[string]*Difference
	deleted []*Difference
}

func newMemoryStore(base source.FS) *memoryStore {
	return &memoryStore{overlay: source.NewOverlay(base), current: map[string]*Difference{}}
}

func (*memoryStore) lock(context.Context, []string) (unlock func(), err error) { return func() {}, nil }

func (m *memoryStore) prepare(changes []lint.Change, _ string) (commit func() error) {
	return func() error { return m.apply(changes) }
}

func (m *memoryStore) apply(changes []lint.Change) error {
	for _, change := range changes {
		switch change.Op {
		case lint.Move:
			m.move(change.Path, change.To)
		case lint.Create:
			m.current[change.Path] = &Difference{To: change.Path}
			m.put(nil, fileAfter(change))
		case lint.Delete:
			m.remove(change.Base)
		case lint.MakeExecutable:
			file, err := m.overlay.Read(change.Path, source.MaxSize)
			if err != nil {
				return err
			}
			m.put(file, &source.File{Path: file.Path, Text: file.Text, Encoding: file.Encoding,
				Mode: executable(file.Mode)})
		default:
			m.put(change.Base, fileAfter(change))
		}
	}
	return nil
}

func (m *memoryStore) track(path string, before *source.File) *Difference {
	if m.current[path] == nil {
		m.current[path] = &Difference{From: path, To: path}
	}
	difference := m.current[path]
	if difference.After == nil {
		difference.Before = before
	}
	return difference
}

func (m *memoryStore) put(before, after *source.File) {
	m.track(after.Path, before).After = after
	m.overlay.Put(after)
}

func (m *memoryStore) remove(file *source.File) {
	difference := m.track(file.Path, file)
	delete(m.current, file.Path)
	m.overlay.Remove(file.Path)
	difference.To, difference.After = "", nil
	if difference.From != "" {
		m.deleted = append(m.deleted, difference)
	}
}

func (m *memoryStore) move(from, to string) {
	if entries, err := m.overlay.ReadDir(from); err == nil {
		for _, entry := range entries {
			m.move(filepath.Join(from, entry.Name), filepath.Join(to, entry.Name))
		}
		m.overlay.Remove(from)
		return
	}
	difference := m.track(from, nil)
	delete(m.current, from)
	difference.To, m.current[to] = to, difference
	m.overlay.Move(from, to)
}
