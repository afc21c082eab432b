package probe

import (
	"mcplint/lint/doc"
	"mcplint/lint/runner"
	"mcplint/lint/source"
)

// Consent lists all that the plan would run or contact. Paths are relative to dir.
func (p *Plan) Consent(dir string) *runner.Consent {
	consent := &runner.Consent{}
	for _, entry := range p.entries {
		consent.Item(entry.FullName(), source.Rel(dir, entry.File.Path))
		if words := entry.Words(); words != nil {
			consent.Program(doc.Texts(words))
		}
		consent.Address(entry.Field("url"))
		if helper := entry.Field("headersHelper"); helper != nil {
			consent.Shell(helper.Text, ", for its headers")
		}
		consent.Variables(entry.Field("env"))
		consent.Headers(entry.Field("headers"))
		consent.Uses("cwd", entry.Field("cwd"))
		consent.Uses("envFile", entry.Field("envFile"))
		for _, name := range entry.VariableNames() {
			consent.Uses(entry.KeyOf(name), name)
		}
	}
	consent.SharedVariables(p.sharedEnv)
	return consent
}
