// Package lint is the analyzer that the command line and the language server share. It finds Claude's files, builds
// the model, runs the rules and collects their findings.
//
// Rules are written against [Rule], [Check], [Pass], [Finding] and [Fix]. Drivers use a [Session], which works in
// these steps:
//
//  1. While the walk runs, each file is read and its own checks run (file_checks.go).
//  2. The files are grouped into projects (assemble.go), and the checks across files run (project_checks.go).
//  3. Findings get their source text and have their secrets masked (finish.go).
//  4. The configuration, comments and the baseline silence some of them (suppress.go, baseline.go).
//
// After an edit, [Session.Update] repeats only the work that the edit can affect (update.go, cache.go).
package lint
