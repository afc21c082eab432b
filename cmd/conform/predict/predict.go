// Package predict states what mcplint expects of an input, as the same facts that package blackbox records.
package predict

import (
	"context"
	"net/http/httptest"
	"os"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Prediction is mcplint's view of an input.
type Prediction struct {
	// Facts are those that the input asks about and the model holds true.
	Facts input.Facts
	// Lost are the facts that a finding's wording denies.
	Lost input.Facts
	// Ignored are values that Claude Code ignores, and may or may not list among those that it keeps.
	Ignored input.Facts
	// Findings describes the errors and warnings.
	Findings []string
	// Errors counts the errors among them.
	Errors int
	// Servers names every entry of a server, and Plugins the folder of every plugin.
	Servers, Plugins []string
}

// prediction is the work on one input.
type prediction struct {
	Prediction
	in      input.Input
	place   *linttest.Case
	session *lint.Session
	// sent collects the text that would be sent to the model.
	sent strings.Builder
}

// Predict lints an input for a release.
func Predict(ctx context.Context, in input.Input, version schema.Version) (Prediction, error) {
	root, err := os.MkdirTemp("", "conform-")
	if err != nil {
		return Prediction{}, err
	}
	defer os.RemoveAll(root)
	p := &prediction{in: in}
	archive, run := in.String(), p.runner()
	if run != nil {
		// The remote parts are played on a free port, in place of the stand-in's.
		server := httptest.NewServer(input.Routes(root))
		defer server.Close()
		archive = strings.ReplaceAll(archive, "http://"+input.StandIn, server.URL)
	}
	if p.place, err = linttest.Unpack(root, archive); err != nil {
		return Prediction{}, err
	}
	options, err := p.place.Options()
	if err != nil {
		return Prediction{}, err
	}
	options.Version, options.User, options.StartHere = version, true, true
	p.session = lint.Open(ctx, options)
	result := p.session.Result()
	for _, finding := range result.Findings {
		p.addFinding(finding)
	}
	for _, project := range p.session.Projects() {
		p.addProject(project)
	}
	if run != nil {
		if err := run(ctx, p.session.Project(p.place.Path("."))); err != nil {
			return Prediction{}, err
		}
	}
	p.Facts = in.Pick(append(p.Facts, in.Sent(p.sent.String())...))
	return p.Prediction, result.Err
}

// runner is the step that runs the input's servers or hooks, or nil if a lint is enough.
func (p *prediction) runner() func(context.Context, *claude.Project) error {
	switch {
	case p.in.Get(input.Share) == input.SharesServers:
		return p.addProbe
	case p.in.Get(input.Event) != "":
		return p.addRun
	}
	return nil
}

func (p *prediction) addProject(project *claude.Project) {
	dir := source.Rel(p.place.Path("."), project.Own.Dir)
	for file := range project.Own.All(claude.ServerKinds) {
		for _, server := range file.Servers.All() {
			p.Servers = append(p.Servers, server.FullName())
		}
	}
	switch {
	case project.Own.Scope == schema.Plugin:
		p.Plugins = append(p.Plugins, dir)
		if p.isGiven(dir) || p.isInstalled(project.Own) {
			p.addPlugin(project)
		}
	case project.Own.Scope == schema.Project && project.Own.Dir == p.place.Path("."):
		p.addSettings(project)
		p.addComponents(project)
		p.addMemory(project)
		p.addCalls(project)
	}
}
