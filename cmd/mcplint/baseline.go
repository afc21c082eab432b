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

// chooseBaseline gives the options the baseline of the flags, which win over .mcplint.yaml.
func (a *app) chooseBaseline(f *lintFlags, options *lint.Options) (err error) {
	if options.NoBaseline = f.noBaseline || f.writeBaseline != ""; options.NoBaseline || f.baseline == "" {
		return nil
	}
	if options.Baseline, err = baseline.Read(source.Disk{}, a.absolute(f.baseline)); err != nil {
		return fmt.Errorf("--baseline %s: %w", f.baseline, err)
	}
	return nil
}

// writeBaseline records the findings, and keeps the old entries about the paths and rules that the run left out.
func (a *app) writeBaseline(name string, options lint.Options, findings []*lint.Finding) error {
	old, err := a.replaceableBaseline(a.absolute(name))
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
	var text string
	if err == nil {
		text, err = known.Encode()
	}
	if err == nil {
		err = fix.WriteFile(a.absolute(name), text)
	}
	if err != nil {
		return fmt.Errorf("--write-baseline %s: %w", name, source.Cause(err))
	}
	return nil
}

// replaceableBaseline reads what lies at the path, if anything. It keeps a slip of the hand, or a link that came with
// the repository, from turning another file into a baseline.
func (a *app) replaceableBaseline(path string) (baseline.Baseline, error) {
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
