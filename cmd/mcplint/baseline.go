package main

import (
	"errors"
	"fmt"
	"io/fs"

	"mcplint/lint"
	"mcplint/lint/baseline"
	"mcplint/lint/fix"
	"mcplint/lint/report"
	"mcplint/lint/source"
)

// maxBaselineSize holds some 400,000 findings.
const maxBaselineSize = 64 << 20

// baselineFilter drops the findings of --baseline, and counts them in the report.
func (a *app) baselineFilter(f *lintFlags, r *report.Report) (func([]*lint.Finding) []*lint.Finding, error) {
	if f.baseline == "" || f.writeBaseline != "" {
		return func(all []*lint.Finding) []*lint.Finding { return all }, nil
	}
	var known baseline.Baseline
	file, err := source.Disk{}.Read(a.absolute(f.baseline), maxBaselineSize)
	if err == nil {
		known, err = baseline.Parse(file.Text)
	}
	if err != nil {
		return nil, fmt.Errorf("--baseline %s: %w", f.baseline, source.Cause(err))
	}
	return func(all []*lint.Finding) []*lint.Finding {
		fresh := known.Filter(all)
		r.Baselined = len(all) - len(fresh)
		return fresh
	}, nil
}

func (a *app) writeBaseline(path string, findings []*lint.Finding) error {
	text, err := baseline.Of(findings).Encode()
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
	if _, err := source.Confine(source.Disk{}, a.dir).RealPath(path); errors.Is(err, source.ErrOutside) && source.Within(a.dir, path) {
		return errors.New("it lies behind a link that leaves the working folder")
	}
	old, err := source.Disk{}.Read(path, maxBaselineSize)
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
