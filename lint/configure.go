package lint

import (
	"cmp"
	"path/filepath"

	"mcplint/lint/config"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Configs lists the .mcplint.yaml files that were read, in no order.
func (s *Session) Configs() []*config.Config { return s.configs }

func (s *Session) configure(fsys source.FS, path string) *config.Config {
	dir := filepath.Dir(path)
	if s.options.ConfigFile != "" {
		fsys, path = s.options.FS, s.options.ConfigFile
	}
	settings, err := config.Read(fsys, path, dir, s.options.checkRuleName)
	settings.Imposed = s.options.ConfigFile != ""
	if filepath.Base(path) == config.MisnamedFile && !settings.Imposed {
		settings, err = &config.Config{}, &config.Fault{Source: &source.File{Path: path},
			Message: "mcplint reads this file only as " + config.FileName + "; rename it"}
	}
	known, baselineErr := s.options.readBaseline(fsys, settings)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := cmp.Or(err, baselineErr); err != nil {
		s.errs = append(s.errs, err)
	}
	s.configs = append(s.configs, settings)
	s.baselines[settings] = known
	return s.override(settings)
}

func (s *Session) override(settings *config.Config) *config.Config {
	settings.Target.Pinned = cmp.Or(s.options.Version, settings.Target.Pinned, s.options.Installed)
	settings.Target.OS = cmp.Or(s.options.OS, settings.Target.OS, schema.HostOS())
	return settings
}

func (s *Session) configPaths() (paths []string) {
	for _, settings := range s.configs {
		if len(settings.Ignores) > 0 {
			paths = append(paths, settings.Source.Path)
		}
	}
	return paths
}
