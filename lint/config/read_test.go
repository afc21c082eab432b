package config_test

import (
	"errors"
	"path/filepath"
	"testing"

	"mcplint/lint/config"
	"mcplint/lint/source"
)

// FuzzRead requires a fault that lies within the file, or a configuration that finds its own entries.
func FuzzRead(f *testing.F) {
	f.Add("version: 1\nclaude-version: 2.1.240\nos: windows\nexclude: [./a\\, '!b']\nknown: {tools: [A], keys: b}\n")
	f.Add("rules:\n  a: off\noverrides:\n  - paths: [v/]\n    rules: {a: info}\n")
	f.Add("ignore:\n  - &x {rule: a, path: b.json, pointer: /c/0}\n  - *x\n  -\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		file, overlay := source.Decode(filepath.Join(dir, config.FileName),
			[]byte(text)), source.NewOverlay(source.Disk{})
		overlay.Put(file)
		settings, err := config.Read(overlay, file.Path, dir, func(string) error { return nil })
		if fault, bad := errors.AsType[*config.Fault](err); bad != (err != nil) {
			t.Fatalf("the error has no place: %v", err)
		} else if bad && (fault.Span.Start > fault.Span.End || fault.Span.End > len(file.Text)) {
			t.Fatalf("%v lies at %v", fault, fault.Span)
		}
		for _, entry := range settings.Ignores {
			if settings.Ignored(entry.Rule, entry.Path,
				[]string{entry.Pointer + "/below"}, []string{entry.Value}) == nil {
				t.Errorf("%+v silences nothing", entry)
			}
		}
		path := filepath.Join(dir, "a", "b.json")
		if settings.ExcludesFolder(dir) || settings.Severity("a", path) > config.Error {
			t.Error("the file excludes its own folder, or sets no known severity")
		}
	})
}
