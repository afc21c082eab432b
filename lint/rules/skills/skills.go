// Package skills holds the rules of one subject.
package skills

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "Skills and commands"}
