package review

import (
	"context"
	"errors"
	"hash/maphash"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
)

// side is one state of the repository, linted.
type side struct {
	*lint.Session
	fsys *hashingFS
	// confined reaches only what is reviewed.
	confined source.FS
}

func openSide(ctx context.Context, options lint.Options, fsys source.FS, seed maphash.Seed) *side {
	s := &side{fsys: &hashingFS{FS: fsys, seed: seed}}
	options.FS, s.confined = s.fsys, source.Confine(s.fsys, options.Paths[0])
	s.Session = lint.Open(ctx, options)
	return s
}

// open lints both sides. It lints the working tree again only where something has to be hidden or uncovered.
func (r *reviewer) open(ctx context.Context, options lint.Options) (err error) {
	options.Paths = []string{r.base.top}
	seed, working := maphash.MakeSeed(), source.NewOverlay(source.Disk{})
	if folder := r.base.folder; folder != "" && source.Within(r.base.top, folder) {
		working.Remove(folder)
	}
	named := slices.DeleteFunc([]string{options.ConfigFile, options.Managed},
		func(path string) bool { return path == "" })
	var both conc.WaitGroup
	var earlier source.FS
	both.Go(func() {
		if earlier, err = r.base.open(ctx, discover.NewTargets(named)); err == nil {
			r.before = openSide(ctx, options, earlier, seed)
		}
	})
	r.own = openSide(ctx, options, working, seed)
	both.Wait()
	if err != nil {
		return err
	}
	if forced := r.base.forcedProjects(); forced != nil {
		options.Paths = append(options.Paths, forced...)
		r.before, r.own = openSide(ctx, options, earlier, seed), openSide(ctx, options, working, seed)
	}
	ignored, lost := r.base.ignored(ctx, r.own.paths()), r.hiddenProjects()
	if ignored != nil || lost != nil {
		for _, path := range ignored {
			working.Remove(path)
		}
		options.Paths = append(options.Paths, lost...)
		r.own = openSide(ctx, options, working, seed)
	}
	if err := r.own.Err(); errors.As(err, new(*config.Fault)) {
		return err
	}
	// One file may have kept the walk from another, so this can take a round for each level.
	strict, restored := source.NewOverlay(working), map[string]bool{}
	for r.after = r.own; r.restoreConfigs(strict, restored); {
		r.after = openSide(ctx, options, strict, seed)
	}
	return nil
}

// restoreConfigs puts the base's .mcplint.yaml files in the place of the working tree's, so that no change to one can
// hide another. It reports whether there was any that it had not restored before.
func (r *reviewer) restoreConfigs(overlay *source.Overlay, restored map[string]bool) (found bool) {
	old, now := r.before.configs(), r.after.configs()
	for _, path := range eitherKey(old, now) {
		switch {
		case restored[path] || r.isUnchanged(path) || !r.after.hasFolder(filepath.Dir(path)):
			continue
		case old[path] == nil:
			overlay.Remove(path)
		default:
			overlay.Put(old[path].Source)
		}
		restored[path], found = true, true
	}
	return found
}

// hiddenProjects lists the projects that are still there, but that the walk no longer enters.
func (r *reviewer) hiddenProjects() (dirs []string) {
	for _, project := range r.before.AllProjects() {
		if r.own.ProjectOf(project.Own.Root) != nil {
			continue
		}
		for file := range project.Own.Loaded(discover.JSONKinds) {
			if source.Exists(r.own.fsys, file.Path) {
				dirs = append(dirs, project.Own.Dir)
				break
			}
		}
	}
	return dirs
}

func (s *side) hasFolder(dir string) bool { return source.IsDir(s.fsys, dir) }

// paths lists those of Claude's files.
func (s *side) paths() (paths []string) {
	for _, project := range s.AllProjects() {
		for file := range project.Own.All(discover.AllKinds) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// configs maps the paths of the sound .mcplint.yaml files to them.
func (s *side) configs() map[string]*config.Config {
	configs := map[string]*config.Config{}
	for _, settings := range s.Configs() {
		if settings.Source != nil {
			configs[settings.Source.Path] = settings
		}
	}
	return configs
}

// eitherKey lists the keys of two maps in order.
func eitherKey[Value any](a, b map[string]Value) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// hashingFS keeps a digest of each file that is read, so that thousands of skills need no second reading.
type hashingFS struct {
	source.FS
	seed    maphash.Seed
	digests sync.Map
}

type digest struct {
	hash uint64
	// mayInject is false for a text that cannot hold an injected command.
	mayInject bool
}

func (h *hashingFS) Read(path string, limit int64) (*source.File, error) {
	file, err := h.FS.Read(path, limit)
	if err == nil {
		h.digests.Store(path, digest{maphash.String(h.seed, file.Text), anyof.Substring(file.Text, "!`", "```!")})
	}
	return file, err
}

func (h *hashingFS) digestOf(path string) (found digest, wasRead bool) {
	stored, _ := h.digests.Load(path)
	found, wasRead = stored.(digest)
	return found, wasRead
}

// isUnchanged reports whether both sides have read the same text at the path.
func (r *reviewer) isUnchanged(path string) bool {
	old, wasRead := r.before.fsys.digestOf(path)
	now, _ := r.after.fsys.digestOf(path)
	return wasRead && old == now
}

// maxComparedSize is far above what a lint reads, because a hook may be a compiled program.
const maxComparedSize = 128 << 20

// text is that of a file of the repository, or "". It undoes the line ends that git gives a checkout on Windows.
func (s *side) text(path string) string {
	file, err := s.confined.Read(path, maxComparedSize)
	switch {
	case err != nil:
		return ""
	case strings.Count(file.Text, "\r\n") == strings.Count(file.Text, "\n"):
		return strings.ReplaceAll(file.Text, "\r\n", "\n")
	}
	return file.Text
}

// listing maps the names in a folder, on either side, to whether they are folders.
func (r *reviewer) listing(dir string) map[string]bool {
	if r.listings[dir] == nil {
		r.listings[dir] = map[string]bool{}
		for _, s := range [...]*side{r.before, r.after} {
			entries, _ := s.confined.ReadDir(dir) // one side may lack the folder
			for _, entry := range entries {
				r.listings[dir][entry.Name] = r.listings[dir][entry.Name] || entry.Type.IsDir()
			}
		}
	}
	return r.listings[dir]
}
