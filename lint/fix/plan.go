package fix

import (
	"slices"

	"mcplint/lint"
	"mcplint/lint/discover"
)

// plan groups the fixes into batches that do not conflict. The rest must wait for a later round.
func plan(findings []*lint.Finding) (batches []*batch, rest []*lint.Finding) {
	edited := map[string]*batch{}
	taken := discover.NewTargets(nil)
	for _, finding := range findings {
		changes := finding.Fix.Changes
		files, onlyEdits := editedFiles(changes)
		switch {
		case edited[files] != nil:
			if !edited[files].add(finding) {
				rest = append(rest, finding)
			}
		case !claimPaths(taken, changes):
			rest = append(rest, finding)
		case onlyEdits:
			edited[files] = emptyBatch(changes)
			edited[files].add(finding)
			batches = append(batches, edited[files])
		default:
			batches = append(batches, &batch{findings: []*lint.Finding{finding}, changes: changes})
		}
	}
	return batches, rest
}

func findingsOf(batches []*batch) (findings []*lint.Finding) {
	for _, batch := range batches {
		findings = append(findings, batch.findings...)
	}
	return findings
}

// editedFiles returns a key for the files of a fix, if the fix only edits text.
func editedFiles(changes []lint.Change) (files string, onlyEdits bool) {
	for _, change := range changes {
		if change.Op != lint.Edit {
			return "", false
		}
		files += change.Path + "\x00"
	}
	return files, true
}

// claimPaths adds the paths of the changes to those of the round, unless one of them overlaps an earlier one.
func claimPaths(taken *discover.Targets, changes []lint.Change) bool {
	paths := pathsOf(changes...)
	if slices.ContainsFunc(paths, taken.Overlaps) {
		return false
	}
	taken.Add(paths...)
	return true
}
