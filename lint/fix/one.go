package fix

import "mcplint/lint"

// One makes the fix of a single finding on disk, unless its files have changed since they were read.
func One(finding *lint.Finding) error {
	return (&batch{findings: []*lint.Finding{finding}, changes: finding.Fix.Changes}).prepare(disk{})()
}
