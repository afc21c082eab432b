// Package plugins holds the rules of one subject.
package plugins

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "Plugins and marketplaces"}
