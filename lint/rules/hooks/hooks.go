// Package hooks holds the rules of one subject.
package hooks

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "Hooks"}
