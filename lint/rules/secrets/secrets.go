// Package secrets finds the credentials that a configuration gives away: in a shared file, or on the network.
package secrets

import (
	"mcplint/lint"
	"mcplint/lint/claude"
)

// Subject lists the rules and their checks.
var Subject = lint.Subject{
	Title: "Secrets",
	Rules: []*lint.Rule{inline, unencrypted},
	Checks: []lint.Check{
		{Kinds: claude.ServerKinds | claude.HookKinds, File: checkInline, StandaloneSkills: true},
		{Kinds: claude.ServerKinds | claude.HookKinds, File: checkUnencrypted},
	},
}
