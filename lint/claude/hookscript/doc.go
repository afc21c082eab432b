// Package hookscript works out what a hook does without running it: which fields of the event it reads, what it
// prints where, and how it exits. Hook.Analyze returns these Facts for shell (with its jq filters), Python,
// JavaScript and TypeScript.
//
// It is an abstract interpreter:
//
//   - A value (value.go) is a constant, a part of the event, a union of alternatives, or unknown. Code that cannot be
//     analyzed, such as a third-party module, is opaque: it may do anything, and no fact rests on its results.
//   - If a condition is unknown, both branches are interpreted from the same state, and the results are merged at a
//     join point (branches.go). A loop's body is interpreted once, after the variables that it assigns are widened.
//   - A read of something that the hook is never given taints the values computed from it (missing.go). That shows
//     whether the read affects a branch or has a fallback.
//   - To learn what a missing field costs, the hook is interpreted again under other assumptions (effects.go).
//
// Values, cells and scopes come from arenas that the next interpretation uses again (memory.go).
//
// The files named shell* interpret the shell. Those named code* interpret the syntax tree that lint/syntax/code builds
// for both Python and JavaScript. The other files are shared.
package hookscript
