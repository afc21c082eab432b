package machine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/schema"
)

// Launch is how Claude would start or contact a server on this machine.
type Launch struct {
	Name      string
	Transport schema.Transport
	Client    *schema.Client
	// Timeout is how long Claude waits for the start.
	Timeout time.Duration

	Command string
	Args    []string
	Dir     string
	// Env is the whole environment of the server, or of its headersHelper.
	Env Environment

	URL           string
	Headers       map[string]string
	HeadersHelper string

	unset   []claude.UnsetVariable
	secrets []string
}

// Launch prepares a server of the project for a session that starts in dir.
func (h *Host) Launch(project *claude.Project, server *claude.Server, dir string) Launch {
	own := h.pluginVariables(server, dir)
	session := h.Env.with(settingsEnv(project, everyScope))
	// The project's own settings are applied too late for a local server's entry, but a remote one is tried again.
	known := session
	if server.Transport == schema.Stdio {
		known = h.Env.with(settingsEnv(project, schema.Managed|schema.User))
	}
	entry := server.Launch(known.with(own).with(pluginOptions(project, server)).lookup)
	launch := Launch{
		Name: server.FullName(), Transport: server.Transport, Command: entry.Command, Args: entry.Args,
		URL: entry.URL, Headers: entry.Headers, HeadersHelper: server.Field("headersHelper").Str(), unset: entry.Unset,
	}
	for name, value := range own {
		launch.HeadersHelper = strings.ReplaceAll(launch.HeadersHelper, "${"+name+"}", value)
	}
	h.startUnder(server.File.Reader(), &launch, session.with(own), dir)
	launch.Env = launch.Env.with(entry.Env)
	launch.findSecrets(entry.Env, settingsEnv(project, everyScope))
	return launch
}

// LaunchCommand prepares a command that is in no file, as if it were a server's entry.
func (h *Host) LaunchCommand(name string, words []string, dir string, client *schema.Client) Launch {
	launch := Launch{Name: name, Transport: schema.Stdio, Command: words[0], Args: words[1:]}
	h.startUnder(client, &launch, h.Env, dir)
	launch.findSecrets()
	return launch
}

// startUnder gives a launch the folder, the variables and the time that it gets from its client.
// The session's variables are those of Claude Code.
func (h *Host) startUnder(client *schema.Client, launch *Launch, session Environment, dir string) {
	launch.Client, launch.Dir, launch.Timeout = client, dir, client.StartTimeout
	if client.Detached {
		launch.Dir = filepath.VolumeName(dir) + string(filepath.Separator)
	}
	if client != &schema.ClaudeCode {
		launch.Env = h.inheritedFrom(client)
		return
	}
	launch.Env = session.with(map[string]string{schema.ProjectDirVariable: dir, "CLAUDECODE": "1"})
	if milliseconds, ok := claude.EnvNumber(session.Get("MCP_TIMEOUT")); ok && milliseconds >= 1 {
		launch.Timeout = time.Duration(min(milliseconds, float64(time.Hour.Milliseconds()))) * time.Millisecond
	}
}

func (h *Host) inheritedFrom(client *schema.Client) Environment {
	env := Environment{}
	for _, name := range client.Inherits {
		if value, set := h.Env.lookup(name); set {
			env.set(name, value)
		}
	}
	return env
}

const everyScope = ^schema.Scope(0)

// settingsEnv merges the env of ~/.claude.json and of the settings in those scopes.
func settingsEnv(project *claude.Project, scopes schema.Scope) map[string]string {
	env := map[string]string{}
	for state := range project.User.Loaded(discover.State) {
		for member := range state.Tree.Get("env").Members() {
			env[member.Key] = claude.EnvText(member)
		}
	}
	narrowed := *project
	narrowed.Without |= ^scopes
	for _, setting := range narrowed.Setting("env").Members() {
		if node := setting.Node(); node != nil {
			env[node.Key] = claude.EnvText(node)
		}
	}
	return env
}

// SharedEnv is what the repository's own settings add to the environment of each server.
func SharedEnv(project *claude.Project) map[string]string {
	withoutUser := *project
	withoutUser.User = nil
	return settingsEnv(&withoutUser, schema.Project|schema.Local)
}

func (h *Host) pluginVariables(server *claude.Server, dir string) map[string]string {
	if server.Plugin == "" {
		return nil
	}
	return map[string]string{
		schema.ProjectDirVariable: dir,
		schema.PluginRootVariable: server.File.Root.Dir,
		schema.PluginDataVariable: filepath.Join(h.Locations.Config, "plugins", "data", schema.MCPName(server.Plugin)),
	}
}

// pluginOptions gives user_config.NAME from settings, or else from the manifest's defaults.
// Sensitive options are in the system's keychain, and so stay unset.
func pluginOptions(project *claude.Project, server *claude.Server) map[string]string {
	options := map[string]string{}
	for _, folder := range append([]*claude.Folder{project.Own}, project.Plugins...) {
		if manifest := folder.Manifest(); manifest != nil && folder.Root == server.File.Root {
			for option := range manifest.Tree.Get("userConfig").Members() {
				if value := option.Get("default"); value != nil {
					options[schema.UserConfigPrefix+option.Key] = claude.EnvText(value)
				}
			}
		}
	}
	for _, plugin := range project.Setting("pluginConfigs").Members() {
		if name, _, _ := strings.Cut(plugin.Keys[1], "@"); name == server.Plugin {
			for option := range plugin.Node().Get("options").Members() {
				options[schema.UserConfigPrefix+option.Key] = claude.EnvText(option)
			}
		}
	}
	return options
}

// UnsetHint names the entry's unset variables as the end of a message, because they often explain a failure.
func (l *Launch) UnsetHint() string {
	var names []string
	for _, variable := range l.unset {
		names = append(names, "${"+variable.Name+"}")
	}
	if len(names) == 0 {
		return ""
	}
	slices.Sort(names)
	return "; not set, so passed as written: " + strings.Join(slices.Compact(names), ", ")
}

// interpreter is the program that the entry really starts, for a remedy.
func (l *Launch) interpreter() string {
	program, _ := l.Program()
	return cmp.Or(program, l.Command)
}
