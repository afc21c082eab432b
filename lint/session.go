package lint

import (
	"context"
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
	// cache holds what Pass.Cached keeps, by file and key.
	cache map[string]map[cacheKey]*cacheEntry

	// omitted holds the folders that the walk left out, or took for templates.
	omitted map[string]discover.Role

	projects map[*discover.Root]*claude.Project
	// byKey has the same projects, for the roots of another session. It is made when it is first needed.
	byKey map[rootKey]*claude.Project
	runs  []*projectRun
	// projectFindings holds the findings of runs, by path.
	projectFindings map[string][]*Finding
}

// Open lints the options' paths.
func Open(ctx context.Context, options Options) *Session {
	s := &Session{options: options, targets: discover.NewTargets(options.Paths)}
	if !options.ModelOnly {
		s.sortChecks()
	}
	s.load(ctx)
	return s
}

// sortChecks splits the checks of one file from those across files.
func (s *Session) sortChecks() {
	for _, subject := range s.options.Subjects {
		for i := range subject.Checks {
			if check := &subject.Checks[i]; check.File != nil {
				s.fileChecks = append(s.fileChecks, check)
			} else {
				s.projectChecks = append(s.projectChecks, check)
			}
		}
	}
}

// load walks and lints everything.
func (s *Session) load(ctx context.Context) {
	s.analyses, s.configs, s.errs = map[string]*analysis{}, nil, nil
	s.baselines = map[*config.Config]baseline.Baseline{}
	if s.options.Live {
		s.cache = map[string]map[cacheKey]*cacheEntry{}
	}
	s.confined.Clear()
	layout := s.walk(ctx, s.options, s.targets)
	s.omitted = layout.Notes
	s.assemble(layout.Roots)
	if ask := s.options.MorePlugins; ask != nil {
		s.options.MorePlugins = nil
		s.addPlugins(ctx, layout.Roots, ask(s))
	}
	s.runProjectChecks(ctx, s.runs)
}

func (s *Session) walk(ctx context.Context, options Options, targets *discover.Targets) discover.Layout {
	return discover.Walk(ctx, discover.Options{
		FS:         options.FS,
		Targets:    targets,
		Locations:  options.Locations,
		User:       options.User,
		Managed:    options.Managed,
		PluginDirs: options.PluginDirs,
		StartHere:  options.StartHere,
		Config:     s.override(&config.Config{}),
		Configure:  s.configure,
		Imposed:    options.ConfigFile != "",
		Found:      s.analyse,
		HoldsSettings: func(fsys source.FS, entry discover.Entry) bool {
			return claude.HoldsSettings(claude.Load(fsys, entry))
		},
	})
}

// addPlugins makes further folders PluginDirs, and walks only those that the roots do not hold yet.
func (s *Session) addPlugins(ctx context.Context, roots []*discover.Root, dirs []string) {
	if len(dirs) == 0 {
		return
	}
	s.options.PluginDirs = slices.Concat(s.options.PluginDirs, dirs)
	s.options.Paths = slices.Concat(s.options.Paths, dirs)
	s.targets = discover.NewTargets(s.options.Paths)
	alone := s.options
	alone.User, alone.Managed = false, ""
	unseen := slices.DeleteFunc(dirs, func(dir string) bool { return s.PluginIn(dir) != nil })
	for _, root := range s.walk(ctx, alone, discover.NewTargets(unseen)).Roots {
		if root.Scope != schema.User {
			roots = append(roots, root)
		}
	}
	slices.SortFunc(roots, (*discover.Root).Compare)
	s.assemble(roots)
}

// Options are those that the session was opened with.
func (s *Session) Options() Options { return s.options }

// File returns the model of the file at path, or nil if it is none of Claude's.
// It may be a summary; claude.Load gives it whole.
func (s *Session) File(path string) *claude.File {
	if analysis := s.analyses[path]; analysis != nil {
		return analysis.file
	}
	return nil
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
	return (isMachines || s.targets.Covers(file.Path)) && !file.Root.Config.ExcludesFile(file.Path)
}

// union lists each text of the lists once, in order.
func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
