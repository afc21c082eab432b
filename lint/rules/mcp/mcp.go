// Package mcp holds the rules of one subject.
package mcp

import "mcplint/lint"

// Subject lists the rules and their checks.
var Subject = lint.Subject{Title: "MCP servers"}
