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

// diskStore changes real files. It first writes all new content to temporary files, so that a full disk stops a fix
// before anything has changed. Each step is then one rename.
type diskStore struct{}

// step is a prepared change.
type step struct {
	// name is the file's path, for error messages.
	name string
	// check, if set, runs before any step of the fix is committed. It also carries an error from preparing the step.
	check        func() error
	commit, undo func() error
	// cleanup, if set, always runs at the end, and removes temporary files and empty folders.
	cleanup func()
}

func (diskStore) prepare(changes []lint.Change, repo string) (commit func() error) {
	var steps []step
	for _, change := range changes {
		next, err := prepare(change, repo)
		next.name = source.Rel(repo, change.Path)
		if err != nil {
			next.check = func() error { return err }
			steps = append(steps, next)
			break
		}
		steps = append(steps, next)
	}
	return func() error { return commitAll(steps) }
}

func commitAll(steps []step) error {
	for _, next := range steps {
		if next.cleanup != nil {
			defer next.cleanup()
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
			check:   func() error { return checkUnchanged(path, change.Base) },
			commit:  func() error { return os.Remove(change.Path) },
			undo:    func() error { return replace(change.Path, change.Base) },
			cleanup: func() { removeIfEmpty(filepath.Dir(change.Path)) },
		}, nil
	default:
		return prepareWrite(path, change)
	}
}

// checkUnchanged fails if the file differs from base. That includes files that do not survive decoding, such as broken
// UTF-16.
func checkUnchanged(path string, base *source.File) error {
	data, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(data, base.Encoding.Encode(base.Text)) {
		return errChanged
	}
	return err
}

func prepareWrite(path string, change lint.Change) (step, error) {
	staged, err := stage(path, fileAfter(change))
	return step{
		check:   func() error { return checkUnchanged(path, change.Base) },
		commit:  func() error { return os.Rename(staged, path) },
		undo:    func() error { return replace(path, change.Base) },
		cleanup: func() { _ = os.Remove(staged) },
	}, err
}

func prepareCreate(path string, file *source.File) (step, error) {
	if err := prepareTarget(path, ""); err != nil {
		return step{}, err
	}
	staged, err := stage(path, file)
	return step{
		commit:  func() error { return os.Rename(staged, path) },
		undo:    func() error { return os.Remove(path) },
		cleanup: func() { _ = os.Remove(staged); removeIfEmpty(filepath.Dir(path)) },
	}, err
}

func prepareMove(from, to string) (step, error) {
	err := prepareTarget(to, from)
	return step{
		commit:  func() error { return os.Rename(from, to) },
		undo:    func() error { return os.Rename(to, from) },
		cleanup: func() { removeIfEmpty(filepath.Dir(from)); removeIfEmpty(filepath.Dir(to)) },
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

// prepareTarget creates the parent folder of path. It fails if path exists, unless that is the same file as from, as in
// a change of case.
func prepareTarget(path, from string) error {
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
