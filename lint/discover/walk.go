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
	// Managed is a managed file or folder to read in place of the machine's, with or without User.
	Managed string
	// PluginDirs are targets that are plugins even without a manifest.
	PluginDirs []string
	// StartHere makes each target a project, whatever it holds.
	StartHere bool
	// Config holds where no .mcplint.yaml does.
	Config *config.Config
	// Configure reads a .mcplint.yaml through fsys.
	Configure func(fsys source.FS, path string) *config.Config
	// Imposed calls Configure at the top of each repository, whether or not a file is there, and nowhere else.
	Imposed bool
	// Found gets each file as soon as it is found.
	Found func(Entry)
}

type walker struct {
	Options
	queue queue
	// nestedLinks counts the links that were followed from within other links.
	nestedLinks atomic.Int32

	clientPlaces [256][]clientPlace

	user *Root
	seen sync.Map
	// known is nil until the walk returns for what it missed. It then holds the files that must not be found twice.
	known map[string]bool

	// mu guards the records below.
	mu    sync.Mutex
	roots []*Root
	files []string
	notes map[string]Role
	// passed holds the area of each plain folder that is a target or lies above one.
	passed map[string]*area
	// plugins holds the folders that must be judged as plugins, each with the area to do so in.
	plugins map[string]*area
	// linked holds the real paths of the folders and skills that links have led to.
	linked     map[string]bool
	freeSkills []freeSkill
}

// Layout is what a walk learns besides the files.
type Layout struct {
	// Roots are in the order of their folders.
	Roots []*Root
	// Notes holds the folders with configuration that their role left out or, for a Template, went easy on.
	Notes map[string]Role
}

// Walk finds Claude's files.
// It walks by itself because a folder's meaning depends on its whole listing, which must come before its entries.
func Walk(ctx context.Context, options Options) Layout {
	w := &walker{
		Options: options, notes: map[string]Role{}, linked: map[string]bool{},
		passed: map[string]*area{}, plugins: map[string]*area{},
	}
	w.clientPlaces = clientPlaces()
	w.user = &Root{Dir: w.Locations.Config, Scope: schema.User, Config: w.Config, Home: w.Locations.Home, Machine: w.FS}
	if w.User {
		w.machine()
	}
	w.managed()
	w.userServers()
	for _, top := range w.tops() {
		w.start(top)
	}
	w.finish(ctx)
	for w.queueMissed(options.Targets) {
		w.finish(ctx)
	}
	w.roots = append(w.roots, w.user)
	slices.SortFunc(w.roots, (*Root).Compare)
	return Layout{w.roots, w.notes}
}

// finish visits all that waits. Free-standing skills come last, since a link may yet lead to one.
func (w *walker) finish(ctx context.Context) {
	w.queue.run(ctx, w.visit)
	if w.queueFreeSkills() {
		w.queue.run(ctx, w.visit)
	}
}

func (w *walker) record(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

// pending is a folder or file that waits for its visit, with all that its position tells.
type pending struct {
	path string
	// list sorts out a folder's entries. It is nil for a file.
	list func(*walker, *pending, []source.DirEntry)
	area *area
	// entry is what the files here have in common; for a file it is complete.
	entry Entry
	// base is the skills, commands or like folder that it lies in.
	base string
	// links are the real paths of the links that were followed to get here.
	links []string
	// outside marks a folder beyond a link that leaves the repository. Nothing there is listed.
	outside bool
	// inSkill marks a folder of a free-standing skill.
	inSkill bool
}

func (w *walker) visit(p *pending) {
	if p.list == nil {
		w.visitFile(p.entry)
		return
	}
	if p.outside {
		p.list(w, p, w.Targets.listing(p.path))
		return
	}
	switch entries, err := w.FS.ReadDir(p.path); {
	case err == nil:
		p.list(w, p, entries)
	case errors.Is(err, fs.ErrNotExist):
	case p.entry.Kind != 0:
		w.found(p, p.entry.at(p.path, ""))
	case p.area.project != nil:
		w.found(p, Entry{Path: p.path, Kind: Unlisted, Scope: schema.Project, Root: p.area.project})
	}
}

func (w *walker) visitFile(entry Entry) {
	if entry.Root.Repo != "" && w.isGivenAsManaged(entry.Path) {
		return
	}
	if w.known != nil && (w.known[entry.Path] || !w.Targets.Covers(entry.Path)) {
		return
	}
	w.record(func() { w.files = append(w.files, entry.Path) })
	if entry.Linked && entry.Kind == Skill {
		if target, err := w.FS.RealPath(entry.Path); err == nil {
			w.recordLink(entry.Path, target)
		}
	}
	w.noteTemplate(&entry)
	w.Found(entry)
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
func (w *walker) found(p *pending, entry Entry) {
	if entry.Path == p.path || !p.area.claims(entry.Path) {
		w.queue.push(&pending{entry: entry})
	}
}

// file makes the entry for a name in the folder's listing.
func (p *pending) file(item source.DirEntry, kind Kind) Entry {
	entry := p.entry.at(join(p.path, item.Name), "")
	entry.Kind, entry.Linked = kind, item.Type&fs.ModeSymlink != 0
	return entry
}

// child is a folder in the listing, to be listed in the given way.
func (p *pending) child(name string, list func(*walker, *pending, []source.DirEntry)) *pending {
	child := *p
	child.path, child.list = join(p.path, name), list
	return &child
}

func (w *walker) descend(p *pending) {
	if !p.area.claims(p.path) {
		w.queue.push(p)
	}
}

// maxNestedLinks bounds the work on links that lead to ever more links.
const maxNestedLinks = 2000

// follow descends into a folder that Claude reads, also through a link. It reports whether item is a
// folder, or a link that has been dealt with.
func (w *walker) follow(p *pending, item source.DirEntry) bool {
	if item.Type&fs.ModeSymlink == 0 {
		if item.Type.IsDir() {
			w.descend(p)
		}
		return item.Type.IsDir()
	}
	target, err := p.area.fs.RealPath(p.path)
	if errors.Is(err, source.ErrOutside) && w.Targets.leadsTo(p.path) && !w.Targets.Covers(p.path) {
		p.outside = true
		w.descend(p)
		return true
	}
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
		w.recordLink(p.path, target)
		w.descend(p)
	}
	return true
}

func (w *walker) addRoot(root *Root) *Root {
	if w.User || root.Repo == "" && root.Scope != schema.Project {
		root.Home, root.Machine = w.Locations.Home, w.FS
	}
	root.targets = w.Targets
	w.record(func() { w.roots = append(w.roots, root) })
	return root
}

// join is filepath.Join for a clean folder and one name, without the cost of cleaning.
func join(dir, name string) string {
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator) + name
}

func indexOf(entries []source.DirEntry, name string) int {
	return slices.IndexFunc(entries, func(entry source.DirEntry) bool { return entry.Name == name })
}

func has(entries []source.DirEntry, name string) bool { return indexOf(entries, name) >= 0 }
