// Package permissions holds the rules of one subject.
package permissions

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "Permissions"}
