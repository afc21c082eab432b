package clients

import (
	"testing"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/linttest"
	"mcplint/schema"
)

// The drawn inputs also serve without a client: all fixes must settle, and none may cost a server or a skill.
func TestFixesOfDrawnInputsSettleAndLoseNothing(t *testing.T) {
	for _, client := range schema.OtherClients() {
		t.Run(client.ID, func(t *testing.T) {
			t.Parallel()
			for _, in := range draw(client, 1, 40) {
				text := archive(client, []input{in})
				place, options := linttest.New(t, text)
				working := func() (count int) {
					project := lint.Open(t.Context(), options).Project(place.Path("."))
					for _, server := range project.ServersOf(client) {
						if server.Skipped == nil && server.File.Dropped == nil {
							count++
						}
					}
					for _, skill := range project.SkillsOf(client) {
						if skill.Lost == nil {
							count++
						}
					}
					return count
				}
				before := working()
				outcome := fix.Apply(t.Context(), fix.Options{Lint: options, Unsafe: true})
				if outcome.Err != nil || working() < before {
					t.Errorf("the fixes lose something (%v) of\n%s", outcome.Err, text)
				}
				for _, finding := range outcome.Findings {
					if finding.Fix.CanApply() {
						t.Errorf("%s does not settle in\n%s", finding.Rule.Name, text)
					}
				}
			}
		})
	}
}
