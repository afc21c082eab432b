package probe

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/machine"
	"mcplint/lint/rules/live"
	"mcplint/lint/runner"
	"mcplint/schema"
)

// addHelperHeaders runs the entry's headersHelper, whose headers replace the entry's own.
func (s *session) addHelperHeaders(ctx context.Context) {
	if s.Launch.HeadersHelper == "" {
		return
	}
	s.progress("running headersHelper")
	added, err := runHelper(ctx, &s.Launch)
	if err != nil {
		s.add(live.NewProblem(live.HeadersHelperFails, "has a headersHelper that %s", err))
		return
	}
	headers := map[string]string{}
	maps.Copy(headers, s.Launch.Headers)
	for header := range added.Members() {
		maps.DeleteFunc(headers, func(name, _ string) bool { return strings.EqualFold(name, header.Key) })
		headers[header.Key] = header.Text
		s.Launch.AddSecret(header.Text)
	}
	s.Launch.Headers = headers
}

// runHelper runs the headersHelper. Its errors never quote the output, which holds credentials.
func runHelper(ctx context.Context, launch *machine.Launch) (*doc.Node, error) {
	ctx, cancel := context.WithTimeout(ctx, schema.HeadersHelperTimeout)
	defer cancel()
	cmd := runner.ShellCommand(launch.HeadersHelper)
	cmd.Dir = launch.Dir
	cmd.Env = append(launch.Env.List(), "CLAUDE_CODE_MCP_SERVER_NAME="+launch.Name,
		"CLAUDE_CODE_MCP_SERVER_URL="+launch.URL)
	result, err := runner.Run(ctx, cmd, "")
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot be started: %w", err)
	case result.State == nil:
		return nil, errors.New("does not finish in time")
	case !result.State.Success():
		return nil, fmt.Errorf("ends with %s", result.State)
	}
	printed := doc.ParseJSON(result.Stdout)
	if len(printed.Faults) > 0 || !printed.Root.HoldsOnlyStrings(schema.Object) {
		return nil, errors.New("does not print a JSON object of strings")
	}
	return printed.Root, nil
}
