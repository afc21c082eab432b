package claude

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/source"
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

// Replace swaps in a file that has been read again.
func (f *Folder) Replace(file *File) {
	files := *f.list(file.Kind)
	if at, found := slices.BinarySearchFunc(files, file, byPath); found {
		files[at] = file
	}
}

// Has reports whether the folder has a file of that one kind at a path.
func (f *Folder) Has(kind discover.Kind, path string) bool {
	_, found := slices.BinarySearchFunc(*f.list(kind), path, func(file *File, path string) int {
		return strings.Compare(file.Path, path)
	})
	return found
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

// InPlace yields the files of those kinds that are where Claude looks for them, even if it then drops them.
func (f *Folder) InPlace(kinds discover.Kind) iter.Seq[*File] {
	return f.where(kinds, func(file *File) bool { return file.Stray == 0 })
}

// Loaded yields the files of those kinds that Claude reads and keeps.
func (f *Folder) Loaded(kinds discover.Kind) iter.Seq[*File] { return f.where(kinds, (*File).Loads) }

func (f *Folder) where(kinds discover.Kind, keep func(*File) bool) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for file := range f.All(kinds) {
			if keep(file) && !yield(file) {
				return
			}
		}
	}
}

// First is the first file that InPlace yields, or nil.
func (f *Folder) First(kinds discover.Kind) *File {
	for file := range f.InPlace(kinds) {
		return file
	}
	return nil
}

// fileGroup stands for the files of one kind in some folders.
type fileGroup struct {
	folders []*Folder
	kind    discover.Kind
}

func loadedIn(groups ...fileGroup) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for _, group := range groups {
			for _, folder := range group.folders {
				for file := range folder.Loaded(group.kind) {
					if !yield(file) {
						return
					}
				}
			}
		}
	}
}
