package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/baseline"
	"mcplint/lint/discover"
	"mcplint/lint/fix"
	"mcplint/lint/source"
)

// applyBaselineFlags applies the baseline flags, which override .mcplint.yaml.
func (a *app) applyBaselineFlags(f *lintFlags, options *lint.Options) (err error) {
	options.NoBaseline = f.noBaseline || f.writeBaseline != ""
	if options.NoBaseline || f.baseline == "" {
		return nil
	}
	if options.Baseline, err = baseline.Read(source.Disk{}, a.absolute(f.baseline)); err != nil {
		return fmt.Errorf("--baseline %s: %w", f.baseline, err)
	}
	return nil
}

// writeBaseline records the findings. It keeps old entries for paths and rules that this run did not cover.
func (a *app) writeBaseline(path string, options lint.Options, findings []*lint.Finding) error {
	old, err := a.readOldBaseline(path)
	if err != nil {
		return err
	}
	known := lint.BaselineOf(findings)
	top, targets := discover.RepositoryOf(options.FS, options.Paths[0]), discover.NewTargets(options.Paths)
	for record, count := range old {
		isOtherPath := top != "" && !targets.Covers(filepath.Join(top, record.Path))
		isOtherRule := slices.Contains(options.Disable, record.Rule) ||
			len(options.Only) > 0 && !slices.Contains(options.Only, record.Rule)
		if isOtherPath || isOtherRule {
			known[record] = max(known[record], count)
		}
	}
	text, err := known.Encode()
	if err != nil {
		return err
	}
	return fix.WriteFile(path, text)
}

// readOldBaseline reads the baseline that is about to be overwritten, if there is one. It fails for any other kind
// of file, so that a typo or a symlink in the repository cannot destroy that file.
func (a *app) readOldBaseline(path string) (baseline.Baseline, error) {
	_, err := source.Confine(source.Disk{}, a.dir).RealPath(path)
	if errors.Is(err, source.ErrOutside) && source.Within(a.dir, path) {
		return nil, errors.New("it lies behind a link that leaves the working folder")
	}
	old, err := source.Disk{}.Read(path, baseline.MaxSize)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && old.Text == "":
		return nil, nil
	case err != nil:
		return nil, err
	case !baseline.IsBaseline(old.Text):
		return nil, errors.New("the file exists and is no baseline that this mcplint reads; remove it first")
	}
	return baseline.Parse(old.Text)
}
