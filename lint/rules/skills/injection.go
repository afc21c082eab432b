package skills

import (
	"mcplint/lint"
	"mcplint/lint/rules/script"
)

func checkInjectedScripts(p *lint.Pass) {
	for command := range p.File.Injections() {
		script.CheckInjected(p, command)
	}
}
