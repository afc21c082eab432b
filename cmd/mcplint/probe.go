package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/probe"
	"mcplint/lint/report"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// unnamedServer is the name of a server that is given as a command.
const unnamedServer = "server"

type probeFlags struct {
	runFlags
	desktop, tools bool
	save           string
}

func (a *app) probeCommand() *cobra.Command {
	f := &probeFlags{}
	command := &cobra.Command{
		Use:   "probe [SERVER...] [-- COMMAND ARG...]",
		Short: "Start MCP servers as Claude would, and lint what they answer",
		Long: `probe starts or contacts servers as Claude Code would, does the handshake and asks for their lists.
It never calls a tool. A repository's servers are somebody's code, so probe shows what it would run
and asks first.`,
		Example: `  mcplint probe                                 every server of this project and of yours
  mcplint probe --desktop notes                 one of Claude Desktop's
  mcplint probe notes --save -- node index.js   your own server, saved as notes.mcp-tools.json`,
		RunE: func(command *cobra.Command, args []string) error {
			var words []string
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				args, words = args[:dash], args[dash:]
				if len(words) == 0 {
					return errors.New("a command must follow --")
				}
			}
			return a.probe(command.Context(), f, f.takeSavePath(args), words)
		},
	}
	f.register(command, "server")
	flags := command.Flags()
	flags.BoolVar(&f.tools, "tools", false, "also list what each tool costs in context")
	flags.BoolVar(&f.desktop, "desktop", false, "probe Claude Desktop's servers, with its folder and its few variables")
	flags.StringVar(&f.save, "save", "", "write each answer as NAME"+discover.ToolListSuffix+", here or at this `path`")
	command.Flag("save").NoOptDefVal = "."
	return command
}

// takeSavePath lets the optional value of --save also follow it as a word of its own.
func (f *probeFlags) takeSavePath(args []string) []string {
	at := slices.IndexFunc(args, func(arg string) bool {
		return arg == "." || strings.HasSuffix(arg, ".json") || strings.Contains(filepath.ToSlash(arg), "/") && isFolder(arg)
	})
	if f.save != "." || at < 0 {
		return args
	}
	f.save = args[at]
	return slices.Delete(slices.Clone(args), at, at+1)
}

func (a *app) probe(ctx context.Context, f *probeFlags, names, words []string) error {
	options, err := a.options(&f.analysisFlags, nil)
	if err != nil {
		return err
	}
	options.ModelOnly, options.StartHere = true, true
	if f.desktop || words != nil {
		// Of the project only mcplint's own file counts, so a folder as large as the home folder need not be searched.
		options.Paths = []string{a.absolute(config.FileName)}
	}
	session := lint.Open(ctx, options)
	if err := session.Err(); err != nil {
		return err
	}
	project := session.StartedIn(a.dir)
	if plugin := session.PluginIn(a.dir); plugin != nil && f.pluginDirs == nil {
		project = plugin // the project would start the plugin's .mcp.json a second time, without its variables
	}
	plan, err := a.planProbe(f, options, project, names, words)
	if err != nil {
		return err
	}
	var outcomes []*probe.Outcome
	err = a.supervise(ctx, len(plan.Launches), func(ctx context.Context, progress *report.Progress) {
		// Its only error is that of the context.
		outcomes, _ = probe.Run(ctx, plan.Launches, probe.Options{Target: project.Target(), Timeout: f.timeout, Progress: progress.Step})
	})
	if err != nil {
		return err
	}
	result := session.Check(project, func(pass *lint.Pass) { plan.Report(pass, outcomes) })
	result.Files = plan.Files()
	result.Err = errors.Join(result.Err, a.saveAnswers(f.save, outcomes))
	summary := &report.Report{Servers: summarise(plan, outcomes, f.tools)}
	if count := len(project.ServersOf(&schema.Desktop)); count > 0 && !f.desktop && len(names)+len(words) == 0 {
		summary.Hint = "Claude Desktop has " + phrase.Counted(count, "server") + ", which `mcplint probe --desktop` probes."
		if len(summary.Servers) == 0 {
			summary.Hint = "Claude Code has no MCP server here. " + summary.Hint
		}
	}
	return a.printResult(&f.outputFlags, result, summary)
}

// planProbe returns a plan that may be run. A command that the user typed needs no further consent.
func (a *app) planProbe(f *probeFlags, options lint.Options, project *claude.Project, names, words []string) (*probe.Plan, error) {
	choice := probe.Choice{Names: names, Dir: a.dir}
	if f.desktop {
		choice.Client = &schema.Desktop
	}
	if words != nil {
		if len(names) > 1 {
			return nil, errors.New("a command takes at most one name before --")
		}
		savedAs, isFile := strings.CutSuffix(filepath.Base(f.save), discover.ToolListSuffix)
		if !isFile {
			savedAs = ""
		}
		choice.Names = append(slices.Clip(names), cmp.Or(savedAs, unnamedServer))
		return probe.PlanCommand(hostOf(options), choice, words), a.checkSavePath(f.save, 1)
	}
	plan, err := probe.PlanServers(hostOf(options), project, choice)
	if err == nil {
		err = a.checkSavePath(f.save, len(plan.Launches))
	}
	if err == nil && len(plan.Launches) > 0 {
		err = a.askConsent(plan.Consent(a.dir), "Probe "+phrase.Counted(len(plan.Launches), "server"), f.yes)
	}
	return plan, err
}

// summarise never returns nil, which would make the report one of files.
func summarise(plan *probe.Plan, outcomes []*probe.Outcome, withTools bool) []report.Server {
	servers := []report.Server{}
	for _, outcome := range outcomes {
		server := report.Server{Name: outcome.Launch.Name, Transport: string(outcome.Launch.Transport), Status: string(outcome.Status)}
		if outcome.Status == probe.Connected {
			server.Answer = &report.Answer{
				StartMilliseconds: outcome.StartTime.Milliseconds(), Tools: len(outcome.Offered), Tokens: outcome.Tokens(),
			}
			if withTools {
				server.Costs = toolCosts(outcome)
			}
		}
		servers = append(servers, server)
	}
	for _, left := range plan.Skipped {
		servers = append(servers,
			report.Server{Name: left.FullName(), Transport: string(left.Transport), Status: left.State.String(),
				Why: secret.MaskFrom(left.File.Source, left.Why)})
	}
	return servers
}

// toolCosts lists a server's tools, the largest first.
func toolCosts(outcome *probe.Outcome) []report.ToolCost {
	costs := make([]report.ToolCost, len(outcome.Offered))
	for i, tool := range outcome.Offered {
		name, definition := claude.ToolSize(outcome.Launch.Name, tool)
		costs[i] = report.ToolCost{Name: outcome.Launch.Hide(tool.Get("name").Str()), Tokens: schema.Tokens(name + definition)}
	}
	slices.SortStableFunc(costs, func(a, b report.ToolCost) int { return b.Tokens - a.Tokens })
	return costs
}
