package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// analysisFlags say what to read, and for which installation of Claude to judge it.
type analysisFlags struct {
	user            bool
	release, system string
}

func (f *analysisFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&f.user, "user", false, "also read the user's and managed files, and Claude Desktop's")
	flags.StringVar(&f.release, "claude-version", "", "judge for this `release` of Claude Code (default "+schema.Latest.String()+")")
	flags.StringVar(&f.system, "os", "", "judge for this `system`: linux, macos or windows (default this one)")
	completeFlag(command, "os", string(schema.Linux), string(schema.MacOS), string(schema.Windows))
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
	if len(args) == 0 {
		args = []string{"."}
	}
	var missing []error
	for _, arg := range args {
		path := a.absolute(strings.TrimSuffix(arg, "..."))
		if _, err := os.Lstat(path); err != nil {
			missing = append(missing, fmt.Errorf("%s: %w", arg, source.Cause(err)))
		}
		options.Paths = append(options.Paths, path)
	}
	return options, errors.Join(missing...)
}

func (a *app) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(a.dir, path)
}
