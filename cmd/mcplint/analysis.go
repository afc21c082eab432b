package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// analysisFlags choose which files to read, and which Claude Code installation to check them against.
type analysisFlags struct {
	user            bool
	release, system string
	managed, config string
	pluginDirs      []string
}

func (f *analysisFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&f.user, "user", false, "also read the user's and managed files, and Claude Desktop's")
	flags.StringVar(&f.release, "claude-version", "",
		"judge for this `release` of Claude Code (default "+schema.Latest.String()+")")
	flags.StringVar(&f.system, "os", "", "judge for this `system`: linux, macos or windows (default this one)")
	flags.StringVar(&f.managed, "managed", "", "judge under the managed settings in this `file` or folder")
	flags.StringVar(&f.config, "config", "", "use this `file`, and no .mcplint.yaml or comment of the repository")
	completeFlag(command, "os", string(schema.Linux), string(schema.MacOS), string(schema.Windows))
}

// registerPluginDirs adds --plugin-dir, for the commands that model a single session.
func (f *analysisFlags) registerPluginDirs(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.pluginDirs, "plugin-dir", nil,
		"also load the plugin in this `folder`, as Claude Code's flag does")
}

// options turns the flags and path arguments into lint options. Without arguments it lints the working folder.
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
		if err := checkReadable(path); err != nil {
			missing = append(missing, fmt.Errorf("%s: %w%s", arg, source.Cause(err), commandHint(arg)))
		}
		options.Paths = append(options.Paths, path)
	}
	return options, errors.Join(append(missing, a.addNamedFiles(f, &options))...)
}

// addNamedFiles checks the paths of --config, --managed and --plugin-dir, and adds them to the options.
func (a *app) addNamedFiles(f *analysisFlags, options *lint.Options) error {
	var errs []error
	find := func(flag, name string) string {
		if name == "" {
			return ""
		}
		if _, err := os.Stat(a.absolute(name)); err != nil {
			errs = append(errs, fmt.Errorf("%s %s: %w", flag, name, source.Cause(err)))
		}
		return a.absolute(name)
	}
	options.ConfigFile, options.Managed = find("--config", f.config), find("--managed", f.managed)
	isFolder := f.managed != "" && source.IsDir(options.FS, options.Managed)
	if isFolder && !discover.HoldsManaged(options.FS, options.Managed) {
		errs = append(errs, fmt.Errorf("--managed %s: the folder has no %s", f.managed, schema.ManagedSettingsFileName))
	}
	for _, dir := range f.pluginDirs {
		path := a.absolute(dir)
		if !discover.HoldsPlugin(options.FS, path) {
			errs = append(errs, fmt.Errorf("--plugin-dir %s: no folder with a manifest or a plugin's components", dir))
		}
		options.Paths = append(options.Paths, path)
		options.PluginDirs = append(options.PluginDirs, path)
	}
	return errors.Join(errs...)
}

// openModel loads the configuration as a session started in the options' paths would see it. It runs no rules.
func openModel(ctx context.Context, options lint.Options) (*lint.Session, error) {
	options.ModelOnly, options.StartHere = true, true
	session := lint.Open(ctx, options)
	return session, session.Err()
}

// checkReadable fails for a missing path, and for an unreadable folder, which would otherwise look empty.
func checkReadable(path string) error {
	info, err := os.Lstat(path)
	if err == nil && info.IsDir() {
		_, err = source.Disk{}.ReadDir(path)
	}
	return err
}

func (a *app) absolute(path string) string { return source.Absolute(a.dir, path) }
