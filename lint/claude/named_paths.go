package claude

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// PathNamingKinds are the texts that can have the model read a file by its path.
const PathNamingKinds = discover.Skill | discover.Command | discover.Agent | MemoryKinds

// anyFile stands in NamedPaths for a name with a placeholder, as in agents/<name>.md.
const anyFile = "*"

// readNamedPaths finds the files of skills and agents that a text gives the path of.
func readNamedPaths(f *File) {
	const longestPath = 200
	text := f.Source.Text
	for at := range source.Occurrences(text, 0, ".md") {
		written := text[max(0, at-longestPath) : at+len(".md")]
		folder, name := path.Split(written[strings.LastIndexAny(written, " \n`\"'(")+1:])
		folder = path.Base(folder)
		isAmongComponents := strings.HasSuffix(folder, schema.AgentsFolder) || folder == schema.SkillsFolder
		if !isAmongComponents && name != schema.SkillFileName || len(f.NamedPaths) == maxReferences {
			continue
		}
		// In a memory file a placeholder only explains the layout.
		if strings.ContainsAny(name, "<[{$") && f.Kind&MemoryKinds == 0 {
			name = anyFile
		}
		f.NamedPaths = append(f.NamedPaths, folder+"/"+name)
	}
}

// NamesPathOf reports whether the file's text gives the path of a skill's or an agent's file.
func (f *File) NamesPathOf(other *File) bool {
	return slices.Contains(f.NamedPaths, inFolder(other, filepath.Base(other.Path)))
}

func inFolder(file *File, name string) string {
	return filepath.Base(filepath.Dir(file.Path)) + "/" + name
}

// ReadByPath yields the files that have some fault, each with whether it does its job all the same, because a
// text that loads gives its path. Where that holds for most of them, it is their author's way, and so holds for all.
func (f *Folder) ReadByPath(kinds discover.Kind, hasFault func(*File) bool) iter.Seq2[*File, bool] {
	return func(yield func(*File, bool) bool) {
		var faulty []*File
		for file := range f.All(kinds) {
			if hasFault(file) {
				faulty = append(faulty, file)
			}
		}
		if faulty == nil {
			return
		}
		named, isRead := f.namedPaths(), map[*File]bool{}
		for _, file := range faulty {
			if named[inFolder(file, filepath.Base(file.Path))] || named[inFolder(file, anyFile)] {
				isRead[file] = true
			}
		}
		for _, file := range faulty {
			if !yield(file, isRead[file] || len(isRead) > len(faulty)/2) {
				return
			}
		}
	}
}

// namedPaths leaves out what a file says of itself.
func (f *Folder) namedPaths() map[string]bool {
	named := map[string]bool{}
	for file := range f.Loaded(PathNamingKinds) {
		for _, path := range file.NamedPaths {
			if path != inFolder(file, filepath.Base(file.Path)) {
				named[path] = true
			}
		}
	}
	return named
}
