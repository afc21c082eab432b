package main

import (
	"errors"
	"fmt"
	"io/fs"

	"mcplint/lint"
	"mcplint/lint/baseline"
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

func (a *app) writeBaseline(path string, findings []*lint.Finding) error {
	text, err := lint.BaselineOf(findings).Encode()
	if err == nil {
		err = a.mayHoldBaseline(a.absolute(path))
	}
	if err == nil {
		err = fix.WriteFile(a.absolute(path), text)
	}
	if err != nil {
		return fmt.Errorf("--write-baseline %s: %w", path, source.Cause(err))
	}
	return nil
}

// mayHoldBaseline keeps a slip of the hand, or a link that came with the repository, from turning
// another file into a baseline.
func (a *app) mayHoldBaseline(path string) error {
	_, err := source.Confine(source.Disk{}, a.dir).RealPath(path)
	if errors.Is(err, source.ErrOutside) && source.Within(a.dir, path) {
		return errors.New("it lies behind a link that leaves the working folder")
	}
	old, err := source.Disk{}.Read(path, baseline.MaxSize)
	if errors.Is(err, fs.ErrNotExist) || err == nil && old.Text == "" {
		return nil
	}
	if err != nil {
		return err
	}
	if !baseline.IsBaseline(old.Text) {
		return errors.New("the file exists and is no baseline that this mcplint reads; remove it first")
	}
	return nil
}
