package machine

import (
	"maps"
	"path/filepath"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/source"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// inheritedFrom gives the variables that another client than Claude Code passes on by itself.
func (h *Host) inheritedFrom(client *schema.Client) Environment {
	env := maps.Clone(h.Env)
	maps.DeleteFunc(env, func(name, _ string) bool { return !claude.PassesOn(client, name) })
	return env
}

// clientVariable looks up what another client's entry may name.
func (s *Session) clientVariable(server *claude.Server, name string) (value string, set bool) {
	isEditor := server.File.Client.Variables&schema.EditorVariables != 0
	switch path, isFile := strings.CutPrefix(name, "file:"); {
	case name == schema.HomeVariable:
		return s.Locations.Home, true
	case name == schema.WorkspaceVariable && isEditor:
		return s.Dir, true
	case name == "workspaceFolderBasename" && isEditor:
		return filepath.Base(s.Dir), true
	case name == "pathSeparator" && isEditor:
		return string(filepath.Separator), true
	case isFile:
		text, found := s.readFrom(filepath.Dir(server.File.Path), path)
		return strings.TrimSpace(text), found
	}
	if value, set = s.Env.lookup(name); !set {
		value, set = claude.ProjectVariables(server.File.Client, disk, s.Dir)[name]
	}
	return value, set
}

func (s *Session) readFrom(dir, path string) (text string, found bool) {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		dir, path = s.Locations.Home, rest
	}
	file, err := disk.Read(absolute(dir, path), source.MaxSize)
	if err != nil {
		return "", false
	}
	return file.Text, true
}

// applyEntry takes over the keys that only other clients read.
func (s *Session) applyEntry(launch *Launch, server *claude.Server, entry claude.Launch) {
	launch.Dir = absolute(launch.Dir, entry.Dir)
	if timeout, node := server.Timeout(); node != nil && launch.Client.Entries.TimeoutBoundsStart {
		launch.Timeout = timeout
	}
	text, _ := s.readFrom(s.Dir, entry.EnvFile)
	for name, value := range variable.ParseEnvFile(text) {
		if _, isSet := entry.Env[name]; !isSet {
			entry.Env[name] = value
		}
	}
}
