package review

import (
	"cmp"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/baseline"
	"mcplint/lint/source"
)

// newFindings returns the findings that the base lacks, under either side's .mcplint.yaml files.
func (r *reviewer) newFindings() *lint.Result {
	result := r.own.Result()
	if r.after != r.own {
		unsilenced := lint.NotIn(lint.BaselineOf(result.Findings), r.after.Result().Findings)
		result.Findings = append(result.Findings, slices.DeleteFunc(unsilenced, func(finding *lint.Finding) bool {
			return finding.Rule == lint.SuppressionUnused // the entry may be gone by now
		})...)
		slices.SortStableFunc(result.Findings, func(a, b *lint.Finding) int { return cmp.Compare(a.Path(), b.Path()) })
	}
	if len(result.Findings) > 0 {
		old := r.before.Result().Findings
		result.Findings = r.withoutMoved(lint.NotIn(lint.BaselineOf(old), result.Findings), old)
	}
	return result
}

// withoutMoved drops the findings that a new file shares with a deleted file of the same type, which was probably
// renamed.
func (r *reviewer) withoutMoved(findings, old []*lint.Finding) []*lint.Finding {
	recordOf := func(finding *lint.Finding) baseline.Record {
		record := baseline.Record{Identity: finding.Identity(), Severity: finding.Severity}
		record.Path = filepath.Ext(record.Path)
		return record
	}
	gone := baseline.Baseline{}
	for _, finding := range old {
		if findings != nil && !source.Exists(r.own.fsys, finding.Path()) {
			gone[recordOf(finding)]++
		}
	}
	hasMoved := gone.Matcher()
	return slices.DeleteFunc(findings, func(finding *lint.Finding) bool {
		return len(gone) > 0 && !source.Exists(r.before.fsys, finding.Path()) && hasMoved(recordOf(finding))
	})
}
