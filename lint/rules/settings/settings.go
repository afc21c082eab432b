// Package settings holds the rules of one subject.
package settings

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "Settings"}
