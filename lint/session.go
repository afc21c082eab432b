package lint

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"mcplint/lint/baseline"
	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Session keeps the results of a run, so that an edit redoes only what it touches.
// It is not safe for concurrent use.
type Session struct {
	options                   Options
	targets                   *discover.Targets
	fileChecks, projectChecks []*Check

	// mu guards what the parallel work adds to.
	mu        sync.Mutex
	analyses  map[string]*analysis
	configs   []*config.Config
	baselines map[*config.Config]baseline.Baseline
	errs      []error
	confined  sync.Map
	read      readSet
	// parts holds what Pass.Part keeps, by file and key.
	parts map[string]map[partKey]*part

	// notes holds the folders that the walk left out or went easy on.
	notes map[string]discover.Role

	projects map[*discover.Root]*claude.Project
	// byPlace has the same projects. It is made when it is first needed.
	byPlace map[rootPlace]*claude.Project
	runs    []*projectRun
	// projectFindings holds the findings of runs, by path.
	projectFindings map[string][]*Finding
}

// Open lints the options' paths.
func Open(ctx context.Context, options Options) *Session {
	s := &Session{options: options, targets: discover.NewTargets(options.Paths)}
	for _, subject := range options.Subjects {
		for i := 0; i < len(subject.Checks) && !options.ModelOnly; i++ {
			if check := &subject.Checks[i]; check.File != nil {
				s.fileChecks = append(s.fileChecks, check)
			} else {
				s.projectChecks = append(s.projectChecks, check)
			}
		}
	}
	s.load(ctx)
	return s
}

// load walks and lints everything.
func (s *Session) load(ctx context.Context) {
	s.analyses, s.configs, s.errs = map[string]*analysis{}, nil, nil
	s.baselines = map[*config.Config]baseline.Baseline{}
	if s.options.Live {
		s.parts = map[string]map[partKey]*part{}
	}
	s.confined.Clear()
	layout := discover.Walk(ctx, discover.Options{
		FS:         s.options.FS,
		Targets:    s.targets,
		Locations:  s.options.Locations,
		User:       s.options.User,
		Managed:    s.options.Managed,
		PluginDirs: s.options.PluginDirs,
		StartHere:  s.options.StartHere,
		Config:     s.override(&config.Config{}),
		Configure:  s.configure,
		Imposed:    s.options.ConfigFile != "",
		Found:      s.analyse,
	})
	s.notes = layout.Notes
	s.assemble(layout.Roots)
	s.runProjectChecks(ctx, s.runs)
}

// File returns the model of the file at path, or nil if it is none of Claude's.
// It may be a summary; claude.Load gives it whole.
func (s *Session) File(path string) *claude.File {
	if analysis := s.analyses[path]; analysis != nil {
		return analysis.file
	}
	return nil
}

// Project returns what is in sight of a file, or of a session that starts in a folder; or nil.
func (s *Session) Project(path string) *claude.Project {
	if file := s.File(path); file != nil {
		return s.projects[file.Root]
	}
	var nearest *claude.Project
	for _, project := range s.Projects() {
		if source.Within(project.Own.Dir, path) &&
			(nearest == nil || project.Own.Dir != nearest.Own.Dir || project.Own.Scope == schema.Project) {
			nearest = project
		}
	}
	return nearest
}

// Projects lists the view from every root that a session can load, in the order of their folders.
func (s *Session) Projects() []*claude.Project {
	return slices.DeleteFunc(s.AllProjects(), func(project *claude.Project) bool { return project.Own.Standalone })
}

// Paths lists, in order, the paths that may have findings.
func (s *Session) Paths() []string {
	paths := slices.AppendSeq(s.configPaths(), maps.Keys(s.projectFindings))
	for path, analysis := range s.analyses {
		if len(analysis.findings)+len(analysis.directives) > 0 {
			paths = append(paths, path)
		}
	}
	return union(paths)
}

// Err joins the faults of .mcplint.yaml files and of mcplint itself.
func (s *Session) Err() error {
	slices.SortFunc(s.errs, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	// An imposed file is read once for each repository.
	return errors.Join(slices.CompactFunc(slices.Clone(s.errs),
		func(a, b error) bool { return a.Error() == b.Error() })...)
}

// Files counts the files that are linted.
func (s *Session) Files() (count int) {
	for _, analysis := range s.analyses {
		if analysis.counts {
			count++
		}
	}
	return count
}

// Result collects all findings.
func (s *Session) Result() *Result {
	result := &Result{Err: s.Err(), Files: s.Files()}
	for _, path := range s.Paths() {
		all := s.unsuppressed(path)
		fresh := s.fresh(all)
		result.Findings = append(result.Findings, fresh...)
		result.Baselined += len(all) - len(fresh)
	}
	result.Omissions = s.omissions()
	return result
}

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
	s.configs, s.baselines[settings] = append(s.configs, settings), known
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

// fs is the view that checks get of a root's repository.
func (s *Session) fs(root *discover.Root) source.FS {
	fsys, known := s.confined.Load(root.Repo)
	if !known {
		fsys, _ = s.confined.LoadOrStore(root.Repo, source.Confine(s.options.FS, root.Repo))
	}
	if root.Config.Target.OS.IgnoresCase() && !schema.HostOS().IgnoresCase() {
		return source.Caseless(fsys.(source.FS))
	}
	return fsys.(source.FS)
}

// wants reports whether findings in the file are asked for.
func (s *Session) wants(file *claude.File) bool {
	isMachines := file.Root.Repo == "" && (s.options.User || file.Scope == schema.Managed)
	return (isMachines || s.targets.Covers(file.Path)) && !file.Root.Config.Excludes(file.Path, false)
}

func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
