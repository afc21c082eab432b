package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// analysisFlags say what to read, and for which installation of Claude to judge it.
type analysisFlags struct {
	user            bool
	release, system string
	managed, config string
	pluginDirs      []string
}

func (f *analysisFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&f.user, "user", false, "also read the user's and managed files, and Claude Desktop's")
	flags.StringVar(&f.release, "claude-version", "", "judge for this `release` of Claude Code (default "+schema.Latest.String()+")")
	flags.StringVar(&f.system, "os", "", "judge for this `system`: linux, macos or windows (default this one)")
	flags.StringVar(&f.managed, "managed", "", "judge under the managed settings in this `file` or folder")
	flags.StringVar(&f.config, "config", "", "use this `file` in place of the repository's .mcplint.yaml files and comments")
	completeFlag(command, "os", string(schema.Linux), string(schema.MacOS), string(schema.Windows))
}

// registerPluginDirs is for the commands that answer for one session.
func (f *analysisFlags) registerPluginDirs(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.pluginDirs, "plugin-dir", nil, "also load the plugin in this `folder`, as Claude Code's flag does")
}

// options are those of a run on the arguments, or with none on the working folder.
func (a *app) options(f *analysisFlags, args []string) (options lint.Options, err error) {
	options = lint.Options{FS: source.Disk{}, Subjects: allSubjects(), User: f.user}
	if f.release != "" {
		if options.Version, err = schema.ParseVersion(f.release); err != nil {
			return options, fmt.Errorf("--claude-version: %w", err)
		}
	}
	if f.system != "" {
		if options.OS, err = schema.ParseOS(f.system); err != nil {
			return options, fmt.Errorf("--os: %w", err)
		}
	}
	options.Locations = discover.Locate(a.getenv, cmp.Or(options.OS, schema.HostOS()))
	a.dir = discover.WorkingFolder(options.FS, a.dir, options.Locations)
	if len(args) == 0 {
		args = []string{"."}
	}
	var missing []error
	for _, arg := range args {
		path := a.absolute(strings.TrimSuffix(arg, "..."))
		if err := reachable(path); err != nil {
			missing = append(missing, fmt.Errorf("%s: %w", arg, source.Cause(err)))
		}
		options.Paths = append(options.Paths, path)
	}
	if f.config != "" {
		options.ConfigFile = a.absolute(f.config)
		if _, err := os.Stat(options.ConfigFile); err != nil {
			missing = append(missing, fmt.Errorf("--config %s: %w", f.config, source.Cause(err)))
		}
	}
	if f.managed != "" {
		options.Managed = a.absolute(f.managed)
		if _, err := os.Stat(options.Managed); err != nil {
			missing = append(missing, fmt.Errorf("--managed %s: %w", f.managed, source.Cause(err)))
		} else if source.IsDir(options.FS, options.Managed) && !discover.HoldsManaged(options.FS, options.Managed) {
			missing = append(missing, fmt.Errorf("--managed %s: the folder has no %s", f.managed, schema.ManagedSettingsFileName))
		}
	}
	for _, dir := range f.pluginDirs {
		path := a.absolute(dir)
		if !discover.HoldsPlugin(options.FS, path) {
			missing = append(missing, fmt.Errorf("--plugin-dir %s: no folder with a manifest or a plugin's components", dir))
		}
		options.Paths, options.PluginDirs = append(options.Paths, path), append(options.PluginDirs, path)
	}
	return options, errors.Join(missing...)
}

// reachable refuses a path that is absent, or a folder that cannot be listed and would pass for an empty one.
func reachable(path string) error {
	info, err := os.Lstat(path)
	if err != nil || !info.IsDir() {
		return err
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return folder.Close()
}

func (a *app) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(a.dir, path)
}

// words are the flags as they would be typed.
func (f *analysisFlags) words() (words []string) {
	if f.user {
		words = append(words, "--user")
	}
	words = appendFlag(appendFlag(words, "--config", f.config), "--managed", f.managed)
	return appendFlag(appendFlag(words, "--claude-version", f.release), "--os", f.system)
}

func appendFlag(words []string, name, value string) []string {
	if value == "" {
		return words
	}
	return append(words, name, value)
}

// lintCommandLine is a report's Command. Many paths, as a tool passes them, give way to the folder that holds them all.
func lintCommandLine(flags, paths []string) string {
	const mostPaths = 3
	if len(paths) > mostPaths && !slices.ContainsFunc(paths, func(path string) bool { return !filepath.IsLocal(path) }) {
		paths = nil
	}
	if len(paths) == 1 && filepath.Clean(strings.TrimSuffix(paths[0], "...")) == "." {
		paths = nil
	}
	if len(flags)+len(paths) == 0 {
		return ""
	}
	words := append([]string{"mcplint"}, flags...)
	for _, path := range paths {
		if path = filepath.ToSlash(path); strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		words = append(words, path)
	}
	return phrase.Command(words...)
}
