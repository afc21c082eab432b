package fix

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// diskStore changes real files. All new content is first written beside its place, so a full disk stops a
// fix before anything has changed; then each step is one rename.
type diskStore struct{}

// step is a prepared change.
type step struct {
	// name is the file's, for a message.
	name string
	// check, if set, runs just before the first commit of the fix. It may say why the change could not be prepared.
	check        func() error
	commit, undo func() error
	// tidy, if set, runs in every case, and removes what is left over.
	tidy func()
}

func (diskStore) prepare(changes []lint.Change, repo string) (commit func() error) {
	var steps []step
	for _, change := range changes {
		next, err := prepare(change, repo)
		next.name = source.Rel(repo, change.Path)
		if err != nil {
			next.check = func() error { return err }
		}
		steps = append(steps, next)
		if err != nil {
			break
		}
	}
	return func() error { return commitAll(steps) }
}

func commitAll(steps []step) error {
	for _, next := range steps {
		if next.tidy != nil {
			defer next.tidy()
		}
	}
	for _, next := range steps {
		if next.check == nil {
			continue
		}
		if err := next.check(); err != nil {
			return next.failure(err)
		}
	}
	for i, next := range steps {
		if err := next.commit(); err != nil {
			err = next.failure(err)
			for _, done := range slices.Backward(steps[:i]) {
				err = errors.Join(err, done.undo())
			}
			return err
		}
	}
	return nil
}

func (s step) failure(err error) error { return fmt.Errorf("%s: %w", s.name, source.Cause(err)) }

var (
	errChanged = errors.New("it has changed since it was read")
	errExists  = errors.New("its new place is taken")
	errOutside = errors.New("it lies behind a link that leaves the repository")
)

// confine resolves the links in a path that need not exist, and refuses one that leaves the repository.
func confine(path, repo string) (string, error) {
	resolved, err := source.Confine(source.Disk{}, repo).RealPath(path)
	switch {
	case errors.Is(err, source.ErrOutside):
		return "", errOutside
	case errors.Is(err, fs.ErrNotExist):
		return path, nil
	}
	return resolved, err
}

func prepare(change lint.Change, repo string) (step, error) {
	path, err := confine(change.Path, repo)
	if err != nil {
		return step{}, err
	}
	switch change.Op {
	case lint.Move:
		if _, err := confine(change.To, repo); err != nil {
			return step{}, err
		}
		return prepareMove(change.Path, change.To)
	case lint.MakeExecutable:
		return prepareChmod(path)
	case lint.Create:
		return prepareCreate(path, fileAfter(change))
	case lint.Delete:
		return step{
			check:  func() error { return unchanged(path, change.Base) },
			commit: func() error { return os.Remove(change.Path) },
			undo:   func() error { return replace(change.Path, change.Base) },
			tidy:   func() { removeIfEmpty(filepath.Dir(change.Path)) },
		}, nil
	default:
		return prepareWrite(path, change)
	}
}

// unchanged also refuses a file whose bytes its text cannot give back, such as broken UTF-16.
func unchanged(path string, base *source.File) error {
	data, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(data, base.Encoding.Encode(base.Text)) {
		return errChanged
	}
	return err
}

func prepareWrite(path string, change lint.Change) (step, error) {
	staged, err := stage(path, fileAfter(change))
	return step{
		check:  func() error { return unchanged(path, change.Base) },
		commit: func() error { return os.Rename(staged, path) },
		undo:   func() error { return replace(path, change.Base) },
		tidy:   func() { _ = os.Remove(staged) },
	}, err
}

func prepareCreate(path string, file *source.File) (step, error) {
	if err := makeRoom(path, ""); err != nil {
		return step{}, err
	}
	staged, err := stage(path, file)
	return step{
		commit: func() error { return os.Rename(staged, path) },
		undo:   func() error { return os.Remove(path) },
		tidy:   func() { _ = os.Remove(staged); removeIfEmpty(filepath.Dir(path)) },
	}, err
}

func prepareMove(from, to string) (step, error) {
	err := makeRoom(to, from)
	return step{
		commit: func() error { return os.Rename(from, to) },
		undo:   func() error { return os.Rename(to, from) },
		tidy:   func() { removeIfEmpty(filepath.Dir(from)); removeIfEmpty(filepath.Dir(to)) },
	}, err
}

func prepareChmod(path string) (step, error) {
	info, err := os.Stat(path)
	return step{
		commit: func() error { return os.Chmod(path, executable(info.Mode())) },
		undo:   func() error { return os.Chmod(path, info.Mode()) },
	}, err
}

// executable lets all who may read the file also run it.
func executable(mode fs.FileMode) fs.FileMode { return mode | mode&0o444>>2 }

// makeRoom checks that path is free, or is only another spelling of the file at from, and makes its folder.
func makeRoom(path, from string) error {
	if there, err := os.Lstat(path); err == nil {
		if here, err := os.Lstat(from); err != nil || !os.SameFile(here, there) {
			return errExists
		}
	}
	return os.MkdirAll(filepath.Dir(path), 0o777)
}

func removeIfEmpty(dir string) {
	for dir := range discover.Ancestors(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
			return
		}
	}
}
