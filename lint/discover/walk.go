package discover

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"mcplint/lint/config"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Options describe a walk. Its functions are called from several goroutines at once.
type Options struct {
	FS        source.FS
	Targets   *Targets
	Locations Locations
	// User adds the user's, the managed and Claude Desktop's files.
	User bool
	// StartHere makes each target a project, whatever it holds.
	StartHere bool
	// Config holds where no .mcplint.yaml does.
	Config *config.Config
	// Configure reads a .mcplint.yaml through fsys.
	Configure func(fsys source.FS, path string) *config.Config
	// Found gets each file as soon as it is found.
	Found func(Entry)
}

type walker struct {
	Options
	queue queue
	// nestedLinks counts the links that were followed from within other links.
	nestedLinks atomic.Int32

	lock  sync.Mutex
	roots []*Root
	user  *Root
	seen  sync.Map
}

// Walk finds Claude's files and returns their roots, in the order of their folders.
// It walks by itself because a folder's meaning depends on its whole listing, which must come before its entries.
func Walk(ctx context.Context, options Options) []*Root {
	w := &walker{Options: options}
	w.user = &Root{Dir: w.Locations.Config, Scope: schema.User, Config: w.Config}
	if w.User {
		w.machine()
	}
	for _, top := range w.tops() {
		w.start(top)
	}
	w.queue.run(ctx, w.visit)
	w.roots = append(w.roots, w.user)
	slices.SortFunc(w.roots, (*Root).Compare)
	return w.roots
}

// place is a folder or file that waits for its visit, with all that its position tells.
type place struct {
	path string
	// list sorts out a folder's entries. It is nil for a file.
	list func(*walker, *place, []source.DirEntry)
	area *area
	// entry is what the files here have in common; for a file it is complete.
	entry Entry
	// base is the skills, commands or like folder that the place lies in.
	base string
	// links are the real paths of the links that were followed to get here.
	links []string
}

func (w *walker) visit(p *place) {
	if p.list == nil {
		w.Found(p.entry)
		return
	}
	entries, err := w.FS.ReadDir(p.path)
	if err == nil {
		p.list(w, p, entries)
	} else if p.entry.Kind != 0 && !errors.Is(err, fs.ErrNotExist) {
		w.found(p, p.entry.at(p.path, ""))
	}
}

func (e Entry) at(path, name string) Entry {
	e.Path, e.Name = path, name
	return e
}

func (e Entry) stray(why Stray, belongs string) Entry {
	e.Stray, e.Belongs = why, belongs
	return e
}

// found hands on a file, unless a plugin has claimed it.
func (w *walker) found(p *place, entry Entry) {
	if entry.Path == p.path || !p.area.claims(entry.Path) {
		w.queue.push(&place{entry: entry})
	}
}

// file makes the entry for a name in the folder's listing.
func (p *place) file(item source.DirEntry, kind Kind) Entry {
	entry := p.entry.at(join(p.path, item.Name), "")
	entry.Kind, entry.Linked = kind, item.Type&fs.ModeSymlink != 0
	return entry
}

// child is the place of a folder in the listing, to be listed in the given way.
func (p *place) child(name string, list func(*walker, *place, []source.DirEntry)) *place {
	child := *p
	child.path, child.list = join(p.path, name), list
	return &child
}

func (w *walker) descend(p *place) {
	if !p.area.claims(p.path) {
		w.queue.push(p)
	}
}

// maxNestedLinks bounds the work on links that lead to ever more links.
const maxNestedLinks = 2000

// follow descends into a folder that Claude reads, also through a link. It reports whether item is a
// folder, or a link that has been dealt with.
func (w *walker) follow(p *place, item source.DirEntry) bool {
	if item.Type&fs.ModeSymlink == 0 {
		if item.Type.IsDir() {
			w.descend(p)
		}
		return item.Type.IsDir()
	}
	target, err := p.area.fs.RealPath(p.path)
	if err != nil {
		if filepath.Ext(item.Name) != "" && item.Name[0] != '.' {
			return false
		}
		entry := p.entry.at(p.path, item.Name)
		entry.Linked = true
		if !errors.Is(err, source.ErrOutside) && entry.Kind == Skill {
			entry.Stray = BrokenLink
		}
		w.found(p, entry)
		return true
	}
	if !source.IsDir(w.FS, target) {
		return false
	}
	above, _ := w.FS.RealPath(filepath.Dir(p.path))
	// A skill may be a link to the repository that holds it; any other link upward is a loop.
	loops := slices.Contains(p.links, target) || source.Within(target, above) && p.entry.Kind != Skill
	if !loops && (len(p.links) < 2 || w.nestedLinks.Add(1) <= maxNestedLinks) {
		p.links = append(slices.Clip(p.links), target)
		w.descend(p)
	}
	return true
}

func (w *walker) addRoot(root *Root) *Root {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.roots = append(w.roots, root)
	return root
}

// join is filepath.Join for a clean folder and one name, without the cost of cleaning.
func join(dir, name string) string {
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator) + name
}

func has(entries []source.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry source.DirEntry) bool { return entry.Name == name })
}
