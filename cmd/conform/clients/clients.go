// Package clients compares mcplint with the other agents that can be run: what reaches each server, which skills are
// listed, and whether Claude's hooks load. Compare must run in a network and a process namespace of its own.
package clients

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/linttest"
	"mcplint/lint/machine"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// StdioSubcommand is the argument with which this program must call ServeStdio.
const StdioSubcommand = "client-server"

// The outcomes, beside what a server gets.
const (
	halts  = "the client refuses to start"
	absent = "absent"
	loads  = "loads"
)

// batchSize is how many inputs share one run of the client, of those that are not expected to harm the others.
const batchSize = 25

// Compare draws inputs for a client, prints those on which it differs from mcplint, and counts the others.
func Compare(ctx context.Context, id, path string, seed uint64, count int, out io.Writer) (agreed int, err error) {
	c := comparison{path: path}
	if c.program, err = find(id); err != nil {
		return 0, err
	}
	c.client, _ = schema.FindClient(id) // each program has its record
	inputs, predicted := draw(c.client, seed, count), map[int]string{}
	var batches [][]input
	var shared []input
	for _, in := range inputs {
		if predicted[in.id], err = c.predict(ctx, in); err != nil {
			return 0, err
		}
		if predicted[in.id] == halts || in.slip != nil || strings.HasSuffix(in.path, ".json") {
			batches = append(batches, []input{in})
		} else {
			shared = append(shared, in)
		}
	}
	outcomes := map[string]int{}
	for batches = slices.AppendSeq(batches, slices.Chunk(shared, batchSize)); len(batches) > 0; batches = batches[1:] {
		batch := batches[0]
		observed, err := c.observe(ctx, batch)
		if err != nil {
			return agreed, err
		}
		for i, in := range batch {
			switch {
			case observed[i] == predicted[in.id]:
				agreed++
				outcomes[strings.Split(observed[i], " with ")[0]]++
			case len(batch) > 1: // another input may be the cause
				batches = append(batches, []input{in})
			default:
				fmt.Fprintf(out, "%s\nmcplint: %s\n%s: %s\n\n", archive(c.client, batch), predicted[in.id], c.client,
					observed[i])
			}
		}
	}
	fmt.Fprintf(out, "%s %s: %d of %d inputs agree %v\n", c.client, c.program.version, agreed, count, outcomes)
	return agreed, nil
}

type comparison struct {
	client  *schema.Client
	program *program
	path    string
}

func (c *comparison) unpack(batch []input) (*linttest.Case, error) {
	root, err := os.MkdirTemp("", "conform-")
	if err != nil {
		return nil, err
	}
	return linttest.Unpack(root, archive(c.client, batch))
}

func (c *comparison) predict(ctx context.Context, in input) (string, error) {
	place, err := c.unpack([]input{in})
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(place.Root)
	options, _ := place.Options() // the archive has no flags
	session := lint.Open(ctx, options)
	project, findings := session.Project(place.Path(".")), session.Result().Findings
	if err := session.Result().Err; err != nil {
		return "", err
	}
	says := func(effects ...string) bool {
		return slices.ContainsFunc(findings, func(f *lint.Finding) bool {
			return anyof.Substring(f.Effect, effects...)
		})
	}
	isLoaded := func(skill claude.ClientSkill) bool { return skill.Lost == nil }
	switch {
	case says("drops every hook"):
		return absent, nil
	case strings.HasSuffix(in.path, ".json"), slices.ContainsFunc(project.SkillsOf(c.client), isLoaded):
		return loads, nil
	case says(c.client.Name + " refuses to start"):
		return halts, nil
	case says("server does not start", "is not found", "no program of that name", "fails to connect",
		"times out while"):
		return absent, nil
	}
	for _, server := range project.ServersOf(c.client) {
		if server.State != claude.ServerActive {
			continue
		}
		host := machine.Host{Env: machine.NewEnvironment(environment(place.Root)), Locations: options.Locations}
		launch := host.Session(project, place.Path(".")).Server(server.Server)
		if _, query, _ := strings.Cut(launch.URL, "?a="); launch.Transport != schema.Stdio {
			return contacted(query, launch.Headers), nil
		}
		return started(launch.Args, launch.Env, launch.Dir), nil
	}
	return absent, nil
}

func (c *comparison) observe(ctx context.Context, batch []input) ([]string, error) {
	place, err := c.unpack(batch)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(place.Root)
	records := filepath.Join(place.Root, "bin")
	if err := c.prepare(place, records, batch); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	server := http.Server{Handler: serveHTTP(records)}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	defer server.Close()
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	output, err := c.program.load(&sandbox{ctx, c.path, place.Root})
	if ctx.Err() != nil || err != nil && !errors.As(err, new(*exec.ExitError)) {
		return nil, errors.Join(err, ctx.Err())
	}
	outcomes := slices.Repeat([]string{absent}, len(batch))
	for i, in := range batch {
		// A skill that is listed has its whole path at the end of a line or a string, but not as the place of an error.
		listed := regexp.MustCompile(fmt.Sprintf(`(?m)/k%d/SKILL\.md("[,}]|"?$)`, in.id))
		switch record, _ := os.ReadFile(filepath.Join(records, fmt.Sprint(in.id))); {
		case err != nil:
			outcomes[i] = halts
		case record != nil:
			outcomes[i] = string(record)
		case strings.HasSuffix(in.path, ".json") && !strings.Contains(output, "could not be loaded"),
			listed.MatchString(strings.ReplaceAll(output, `","message"`, " has an error")):
			outcomes[i] = loads
		}
	}
	return outcomes, nil
}

// prepare trusts the project, and gives each server its program.
func (c *comparison) prepare(place *linttest.Case, bin string, batch []input) error {
	self, err := os.Executable()
	trust := place.Path("~/" + c.program.trust[0])
	errs := []error{err, os.Mkdir(bin, 0o777), os.MkdirAll(filepath.Dir(trust), 0o777),
		os.WriteFile(trust, fmt.Appendf(nil, c.program.trust[1], place.Path(".")), 0o600)}
	for _, in := range batch {
		script := fmt.Sprintf("#!/bin/sh\nexec '%s' %s '%s/%d' \"$@\"\n", self, StdioSubcommand, bin, in.id)
		errs = append(errs, os.WriteFile(fmt.Sprintf("%s/demo-server-%d", bin, in.id), []byte(script), 0o755))
	}
	return errors.Join(errs...)
}
