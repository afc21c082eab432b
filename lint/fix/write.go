package fix

import (
	"errors"
	"os"
	"path/filepath"

	"mcplint/lint"
	"mcplint/lint/source"
)

// defaultMode is the mode of a new file that holds nothing private.
const defaultMode = 0o644

// fileAfter is the file that an Edit, a Recode or a Create leaves.
func fileAfter(change lint.Change) *source.File {
	file := &source.File{Path: change.Path, Text: change.Text, Mode: defaultMode}
	if change.Base != nil {
		file.Mode = change.Base.Mode
	}
	if change.Op != lint.Create {
		file.Text = source.Apply(change.Base.Text, change.Edits)
	}
	if change.Op == lint.Edit {
		file.Encoding = change.Base.Encoding
	}
	return file
}

const stagedPattern = ".mcplint-*.tmp"

// stage writes a file's bytes to a temporary file beside path, with the owner of the existing file.
func stage(path string, file *source.File) (name string, err error) {
	temporary, err := os.CreateTemp(filepath.Dir(path), stagedPattern)
	if err != nil {
		return "", err
	}
	keepOwner(temporary, path)
	_, err = temporary.Write(file.Encoding.Encode(file.Text))
	return temporary.Name(), errors.Join(err, temporary.Chmod(file.Mode), temporary.Sync(), temporary.Close())
}

// replace puts a file at path, whole or not at all.
func replace(path string, file *source.File) error {
	staged, err := stage(path, file)
	if err == nil {
		err = os.Rename(staged, path)
	}
	if err != nil {
		_ = os.Remove(staged)
	}
	return err
}

// WriteFile saves text at path, whole or not at all.
func WriteFile(path, text string) error {
	file := &source.File{Text: text, Mode: defaultMode}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if info, err := os.Stat(path); err == nil {
		file.Mode = info.Mode()
		if !file.Mode.IsRegular() {
			return os.WriteFile(path, []byte(text), defaultMode)
		}
	}
	return replace(path, file)
}
