// Package agents holds the rules of one subject.
package agents

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "Subagents and output styles"}
