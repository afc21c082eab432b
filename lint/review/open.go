package review

import (
	"context"
	"errors"
	"hash/maphash"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/conc"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// open lints both sides. It lints again only if ignored files must be hidden, missed projects added, or .mcplint.yaml
// files restored.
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
	// A restored file may reveal more of them in the folders that the changed one excluded, so repeat.
	strict, restored := source.NewOverlay(working), map[string]bool{}
	for r.after = r.own; r.restoreConfigs(strict, restored); {
		r.after = openSide(ctx, options, strict, seed)
	}
	return nil
}

// restoreConfigs replaces the working tree's .mcplint.yaml files by the base's, so that a change to them cannot hide
// other changes. It reports whether it restored any new one.
func (r *reviewer) restoreConfigs(overlay *source.Overlay, restored map[string]bool) (found bool) {
	old, now := r.before.configs(), r.after.configs()
	for _, path := range allKeys(old, now) {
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
