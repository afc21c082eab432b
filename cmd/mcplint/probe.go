package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// unnamedServer is the default name of a server that is given as a command after "--".
const unnamedServer = "server"

type probeFlags struct {
	runFlags
	desktop, tools bool
	clientID       string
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
  mcplint probe --client codex                  Codex's, as it would start them
  mcplint probe notes --save -- node index.js   your own server, saved as notes.mcp-tools.json`,
		RunE: func(command *cobra.Command, args []string) error {
			var argv []string
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				args, argv = args[:dash], args[dash:]
				if len(argv) == 0 {
					return errors.New("a command must follow --")
				}
			}
			return a.probe(command.Context(), f, f.takeSavePath(args), argv)
		},
	}
	f.register(command, "server")
	flags := command.Flags()
	flags.BoolVar(&f.tools, "tools", false, "also list what each tool costs in context")
	flags.BoolVar(&f.desktop, "desktop", false, "probe Claude Desktop's servers, with its folder and its few variables")
	flags.StringVar(&f.clientID, "client", schema.ClaudeCode.ID,
		"probe this `agent`'s servers, started as it would start them")
	completeFlag(command, "client", sliceutil.Map(schema.Clients, func(c *schema.Client) string { return c.ID })...)
	command.MarkFlagsMutuallyExclusive("client", "desktop")
	flags.StringVar(&f.save, "save", "", "write each answer as NAME"+discover.ToolListSuffix+", here or at this `path`")
	command.Flag("save").NoOptDefVal = "."
	return command
}

// takeSavePath accepts "--save PATH" as well as "--save=PATH", which is all that pflag allows for an optional value.
func (f *probeFlags) takeSavePath(args []string) []string {
	at := slices.IndexFunc(args, func(arg string) bool {
		return arg == "." || strings.HasSuffix(arg, ".json") ||
			strings.Contains(filepath.ToSlash(arg), "/") && source.IsDir(source.Disk{}, arg)
	})
	if f.save != "." || at < 0 {
		return args
	}
	f.save = args[at]
	return slices.Delete(slices.Clone(args), at, at+1)
}

func (a *app) probe(ctx context.Context, f *probeFlags, names, argv []string) error {
	options, err := a.options(&f.analysisFlags, nil)
	if err != nil {
		return err
	}
	if f.desktop {
		f.clientID = schema.Desktop.ID
	}
	client, err := schema.FindClient(f.clientID)
	if err != nil {
		return err
	}
	if client.Personal || argv != nil {
		// Only .mcplint.yaml matters here. Skip the walk, since the working folder may be the home folder.
		options.Paths = []string{a.absolute(config.FileName)}
	}
	session, err := openModel(ctx, options)
	if err != nil {
		return err
	}
	project := session.StartedIn(a.dir)
	if plugin := session.PluginIn(a.dir); plugin != nil && f.pluginDirs == nil {
		project = plugin // the project would start the plugin's .mcp.json a second time, without its variables
	}
	plan, err := a.planProbe(f, options, project, probe.Choice{Names: names, Client: client, Dir: a.dir}, argv)
	if err != nil {
		return err
	}
	var outcomes []*probe.Outcome
	err = a.supervise(ctx, len(plan.Launches), func(ctx context.Context, progress *report.Progress) (err error) {
		options := probe.Options{Target: project.Target(), Timeout: f.timeout, Progress: progress.Step}
		outcomes, err = probe.Run(ctx, plan.Launches, options)
		return err
	})
	if err != nil {
		return err
	}
	result := session.Check(project, func(pass *lint.Pass) { plan.Report(pass, outcomes) })
	result.Files = plan.Files()
	result.Err = errors.Join(result.Err, a.saveAnswers(f.save, outcomes))
	summary := &report.Report{Servers: plan.Summary(outcomes, f.tools)}
	if client == &schema.ClaudeCode && len(names)+len(argv) == 0 {
		summary.Hint = otherServersHint(project, len(summary.Servers))
	}
	return a.printResult(&f.outputFlags, result, summary)
}

// otherServersHint names the clients whose servers a plain probe leaves out.
func otherServersHint(project *claude.Project, probed int) string {
	var hints []string
	for _, client := range append([]*schema.Client{&schema.Desktop}, project.Own.Clients()...) {
		flag := "--client " + client.ID
		if client == &schema.Desktop {
			flag = "--desktop"
		}
		if count := len(project.ServersOf(client)); count > 0 {
			hints = append(hints, fmt.Sprintf("%s has %s, which `mcplint probe %s` probes.", client,
				phrase.Counted(count, "server"), flag))
		}
	}
	if hints != nil && probed == 0 {
		hints = slices.Insert(hints, 0, "Claude Code has no MCP server here.")
	}
	return strings.Join(hints, " ")
}

// planProbe chooses the servers and asks for consent. A command that the user typed needs none.
func (a *app) planProbe(
	f *probeFlags, options lint.Options, project *claude.Project, choice probe.Choice, argv []string,
) (*probe.Plan, error) {
	if argv != nil {
		if len(choice.Names) > 1 {
			return nil, errors.New("a command takes at most one name before --")
		}
		savedAs, isFile := strings.CutSuffix(filepath.Base(f.save), discover.ToolListSuffix)
		if !isFile {
			savedAs = ""
		}
		choice.Names = append(slices.Clip(choice.Names), cmp.Or(savedAs, unnamedServer))
		return probe.PlanCommand(hostOf(options), choice, argv), a.checkSavePath(f.save, 1)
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
