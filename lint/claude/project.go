package claude

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Folder holds the files of one root. A nil Folder is empty.
type Folder struct {
	*discover.Root
	// FS reaches the root's repository and nothing else.
	FS     source.FS
	byKind [32][]*File
}

// NewFolder sorts the files of a root by kind and path.
func NewFolder(root *discover.Root, fsys source.FS, files []*File) *Folder {
	folder := &Folder{Root: root, FS: fsys}
	slices.SortFunc(files, byPath)
	for _, file := range files {
		list := folder.list(file.Kind)
		*list = append(*list, file)
	}
	return folder
}

// Replace swaps in a newer reading of one of the folder's files.
func (f *Folder) Replace(file *File) {
	files := *f.list(file.Kind)
	if at, found := slices.BinarySearchFunc(files, file, byPath); found {
		files[at] = file
	}
}

func (f *Folder) list(kind discover.Kind) *[]*File {
	return &f.byKind[bits.TrailingZeros32(uint32(kind))]
}

func byPath(a, b *File) int { return strings.Compare(a.Path, b.Path) }

// All yields the files of those kinds, by kind and then by path, whether they load or not.
func (f *Folder) All(kinds discover.Kind) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for rest := uint32(kinds); f != nil && rest != 0; rest &= rest - 1 {
			for _, file := range *f.list(discover.Kind(rest)) {
				if !yield(file) {
					return
				}
			}
		}
	}
}

// Loaded yields the files of those kinds that Claude reads and keeps.
func (f *Folder) Loaded(kinds discover.Kind) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for file := range f.All(kinds) {
			if file.Loads() && !yield(file) {
				return
			}
		}
	}
}

// Project is all that is in sight of a session that starts in one folder.
// For a plugin, and for the user's or managed files by themselves, Own is that root.
type Project struct {
	Own *Folder
	// Ancestors are the projects above Own in its repository, nearest first.
	Ancestors []*Folder
	// Nested are the projects below Own, whose skills and memory load on demand.
	Nested []*Folder
	*PluginSet
	// User and Managed are nil unless they were asked for. Either may be the same as Own.
	User, Managed *Folder
	// Sideloaded are the plugins that --plugin-dir names. They beat installed ones of the same name.
	Sideloaded []*Folder
	// Without holds the scopes that --setting-sources leaves out.
	Without schema.Scope
}

// Target is the installation that the project is judged for.
func (p *Project) Target() *schema.Target { return &p.Own.Config.Target }

// Whole gives a file of the project with its text, also where only a summary was kept, and the FS that reaches it.
func (p *Project) Whole(file *File) (*File, source.FS) {
	fsys := p.Own.FS
	for _, folder := range [...]*Folder{p.User, p.Managed, p.PluginAt(file.Root.Dir)} {
		if folder != nil && folder.Repo == file.Root.Repo {
			fsys = folder.FS
		}
	}
	if file.IsSummary() {
		file = Load(fsys, file.Entry)
	}
	return file, fsys
}

// Above is Ancestors for a project. A plugin's users get nothing of the folders that it is developed in.
func (p *Project) Above() []*Folder {
	if p.Own.Scope == schema.Plugin {
		return nil
	}
	return p.Ancestors
}

// lineage lists the project and those above it, nearest first.
func (p *Project) lineage() []*Folder { return slices.Concat([]*Folder{p.Own}, p.Ancestors) }
