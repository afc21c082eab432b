// Package rules lists every subject. Nothing registers itself.
package rules

import (
	"mcplint/lint"
	"mcplint/lint/rules/agents"
	"mcplint/lint/rules/bodies"
	"mcplint/lint/rules/clients"
	"mcplint/lint/rules/expect"
	"mcplint/lint/rules/files"
	"mcplint/lint/rules/frontmatter"
	"mcplint/lint/rules/hooks"
	"mcplint/lint/rules/mcp"
	"mcplint/lint/rules/memory"
	"mcplint/lint/rules/permissions"
	"mcplint/lint/rules/plugins"
	"mcplint/lint/rules/policy"
	"mcplint/lint/rules/script"
	"mcplint/lint/rules/secrets"
	"mcplint/lint/rules/settings"
	"mcplint/lint/rules/skills"
	"mcplint/lint/rules/tools"
	"mcplint/lint/rules/workflows"
)

// All returns the subjects of a plain lint, in the order of the reference.
func All() []lint.Subject {
	return []lint.Subject{
		files.Subject,
		settings.Subject,
		permissions.Subject,
		expect.Subject,
		hooks.Subject,
		script.Subject,
		mcp.Subject,
		tools.Subject,
		secrets.Subject,
		frontmatter.Subject,
		skills.Subject, bodies.Subject,
		agents.Subject,
		memory.Subject,
		plugins.Subject,
		clients.Subject,
		workflows.Subject,
		policy.Subject,
	}
}
