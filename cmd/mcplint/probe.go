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
	"mcplint/schema"
)

// unnamedServer is the name of a server that is given as a command.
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
	flags.StringVar(&f.clientID, "client", schema.ClaudeCode.ID,
		"probe this `agent`'s servers, started as it would start them")
	var clientIDs []string
	for _, client := range schema.Clients {
		clientIDs = append(clientIDs, client.ID)
	}
	completeFlag(command, "client", clientIDs...)
	command.MarkFlagsMutuallyExclusive("client", "desktop")
	flags.StringVar(&f.save, "save", "", "write each answer as NAME"+discover.ToolListSuffix+", here or at this `path`")
	command.Flag("save").NoOptDefVal = "."
	return command
}

// takeSavePath lets the optional value of --save also follow it as a word of its own.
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

func (a *app) probe(ctx context.Context, f *probeFlags, names, words []string) error {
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
	if client.Personal || words != nil {
		// Of the project only mcplint's own file counts, so a folder as large as the home folder need not be searched.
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
	plan, err := a.planProbe(f, options, project, probe.Choice{Names: names, Client: client, Dir: a.dir}, words)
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
	summary := &report.Report{Servers: summarise(plan, outcomes, f.tools)}
	if client == &schema.ClaudeCode && len(names)+len(words) == 0 {
		summary.Hint = otherServersHint(project, len(summary.Servers))
	}
	return a.printResult(&f.outputFlags, result, summary)
}

// otherServersHint names the clients whose servers a plain probe leaves out.
func otherServersHint(project *claude.Project, probed int) string {
	var hints []string
	for _, client := range append([]*schema.Client{&schema.Desktop}, project.Own.Clients()...) {
		flag := strings.Replace("--client "+client.ID, "client "+schema.Desktop.ID, "desktop", 1)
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

// planProbe returns a plan that may be run. A command that the user typed needs no further consent.
func (a *app) planProbe(
	f *probeFlags, options lint.Options, project *claude.Project, choice probe.Choice, words []string,
) (*probe.Plan, error) {
	if words != nil {
		if len(choice.Names) > 1 {
			return nil, errors.New("a command takes at most one name before --")
		}
		savedAs, isFile := strings.CutSuffix(filepath.Base(f.save), discover.ToolListSuffix)
		if !isFile {
			savedAs = ""
		}
		choice.Names = append(slices.Clip(choice.Names), cmp.Or(savedAs, unnamedServer))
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
