package report

import (
	"fmt"
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// maxOmissionsNamed is how many paths a line names. The JSON output has them all.
const maxOmissionsNamed = 3

func omissionFormat(reason lint.Reason) string {
	const remedy = " Name a folder to lint it.\n"
	switch reason {
	case lint.UnknownKind:
		return "Not checked, as no configuration that Claude reads there: %s. A script is checked if a hook runs it.\n"
	case lint.Excluded:
		return "Not checked, as .mcplint.yaml excludes it: %s.\n"
	case lint.TestData:
		return "Left out as test inputs: %s." + remedy
	case lint.OldCopy:
		return "Left out as old copies: %s." + remedy
	case lint.OtherAgent:
		return "Left out as another agent's: %s." + remedy
	default:
		return "Taken for templates, which may name absent files: %s. Name a folder to lint it in full.\n"
	}
}

// OmissionSummary says what was not checked, in one line for each reason.
func (r *Report) OmissionSummary() string {
	var text strings.Builder
	for _, group := range sliceutil.GroupBy(r.Omissions, func(o lint.Omission) lint.Reason { return o.Reason }) {
		named := group[:min(len(group), maxOmissionsNamed)]
		paths := sliceutil.Map(named, func(o lint.Omission) string { return Escape(source.Rel(r.Dir, o.Path)) })
		list := strings.Join(paths, ", ")
		if more := len(group) - len(named); more > 0 {
			list += fmt.Sprintf(" and %d more", more)
		}
		fmt.Fprintf(&text, omissionFormat(group[0].Reason), list)
	}
	return text.String()
}

type jsonOmission struct {
	Path   string      `json:"path"`
	Reason lint.Reason `json:"reason"`
}

func (r *Report) jsonOmissions() (items []jsonOmission) {
	for _, omission := range r.Omissions {
		items = append(items, jsonOmission{source.Rel(r.Dir, omission.Path), omission.Reason})
	}
	return items
}
