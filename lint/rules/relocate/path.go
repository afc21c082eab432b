// Package relocate makes the fixes that move a file, a folder or a JSON value to where Claude reads it.
// None of them overwrites: a move merges, or is declined with the reason.
package relocate

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Path moves a file or a folder to a place that is free. No move is safe.
func Path(p *lint.Pass, from, to string) *lint.Fix {
	fix := &lint.Fix{Title: "move to " + p.Rel(to)}
	// Where the file system ignores case, the file that is in the way may be this one.
	if !source.IsAbsent(p.FS, to) && (p.Target.OS == schema.Linux || !strings.EqualFold(from, to)) {
		return fix.Decline(p.Rel(to) + " already exists")
	}
	fix.Changes = []lint.Change{{Op: lint.Move, Path: from, To: to}}
	return fix
}

// IsPlaceTaken reports whether another file is already where the pass's stray one belongs.
func IsPlaceTaken(p *lint.Pass) bool {
	return source.Exists(p.FS, p.File.ExpectedPath) && !strings.EqualFold(p.File.Path, p.File.ExpectedPath)
}
