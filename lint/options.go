package lint

import (
	"errors"
	"slices"

	"mcplint/lint/baseline"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Options describe a run.
type Options struct {
	FS source.FS
	// Paths are the clean absolute paths of the files and folders to lint.
	Paths    []string
	Subjects []Subject
	// Locations tell the user's own files from a project's. They are read only with User, or where Paths name them.
	Locations discover.Locations
	User      bool
	// Managed is a managed settings file, or a folder laid out as the machine's, to check under in place of the
	// machine's.
	Managed string
	// PluginDirs are those of Paths that Claude Code is given with --plugin-dir.
	PluginDirs []string
	// MorePlugins, if set, is asked for further PluginDirs once the paths have been read.
	MorePlugins func(*Session) []string
	// Version and OS, where set, win over .mcplint.yaml.
	Version schema.Version
	OS      schema.OS
	// Installed, where set, is the release to check for if neither Version nor .mcplint.yaml chooses one.
	Installed schema.Version
	// ConfigFile, if it is set, holds for each repository in place of all its own .mcplint.yaml files and comments.
	ConfigFile string
	// Baseline, if it is not nil, takes the place of those that .mcplint.yaml files name. NoBaseline leaves those out.
	Baseline   baseline.Baseline
	NoBaseline bool
	// Only and Disable choose rules by name.
	Only, Disable []string
	// Without holds the scopes whose settings Claude is told to leave out.
	Without schema.Scope
	// StartHere makes each of Paths a project, as it is for a session that starts there.
	StartHere bool
	// Live means that Update will follow edits, so that the results of costly checks are worth keeping.
	Live bool
	// OnlyCountInfo leaves the info findings without words and safe fixes. That spares searching their files for
	// secrets and trying the fixes.
	OnlyCountInfo bool
	// ModelOnly builds the model and runs no check.
	ModelOnly bool
}

// Validate reports the rule names in Only and Disable that do not exist.
func (o *Options) Validate() error {
	var errs []error
	for _, name := range slices.Concat(o.Only, o.Disable) {
		errs = append(errs, o.checkRuleName(name))
	}
	return errors.Join(errs...)
}

func (o *Options) checkRuleName(name string) error {
	_, err := FindRule(o.Subjects, name)
	return err
}

// severity is what the options and the configuration make of a rule at a path; zero leaves it to the finding.
func (o *Options) severity(rule *Rule, path string, settings *config.Config) Severity {
	chosen := slices.Contains(o.Only, rule.Name)
	severity := settings.Severity(rule.Name, path)
	switch {
	case slices.Contains(o.Disable, rule.Name), len(o.Only) > 0 && !chosen, rule.OptIn && !chosen && severity == 0:
		return config.Off
	case chosen && severity == config.Off:
		return 0
	}
	return severity
}
