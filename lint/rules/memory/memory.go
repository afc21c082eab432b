// Package memory holds the rules of one subject.
package memory

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "Memory and rules"}
