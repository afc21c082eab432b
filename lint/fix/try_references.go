package fix

import (
	"iter"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// checkReferences declines a move or a deletion that would break a path written in some file.
func (t *trial) checkReferences(finding *lint.Finding) objection {
	for _, change := range finding.Fix.Changes {
		if change.Op != lint.Move && change.Op != lint.Delete {
			continue
		}
		if t.references == nil {
			t.references = t.searchReferences()
		}
		moved := func(path string) string {
			if !source.Within(change.Path, path) {
				return path
			}
			return change.To + path[len(change.Path):]
		}
		concerned := slices.Concat(t.references.to[change.Path], t.references.below[change.Path])
		if change.Op == lint.Move {
			concerned = append(concerned, t.references.within[change.Path]...)
		}
		for _, ref := range concerned {
			leadsTo := ref.target
			if ref.relative != "" {
				leadsTo = filepath.Join(filepath.Dir(moved(ref.from)), ref.relative)
			}
			if leadsTo != moved(ref.target) {
				return declined(rel(finding, ref.from) + " refers to " + rel(finding, ref.target) +
					" by its path")
			}
		}
	}
	return objection{}
}

// referrer is a file to search for paths, with the project or plugin that they may be relative to.
type referrer struct {
	path string
	root *discover.Root
}

// searchReferences indexes the paths in Claude's files, in the files that start Claude, and in every file that those
// refer to. Any word that resolves to a file counts, whether in an import, a link, a command or prose.
func (t *trial) searchReferences() *referenceIndex {
	var waiting []referrer
	for _, project := range t.session.Projects() {
		root := project.Own.Root
		for file := range project.Own.All(discover.AllKinds) {
			waiting = append(waiting, referrer{file.Path, root})
		}
		workflows := filepath.Join(root.Dir, ".github", "workflows")
		entries, _ := project.Own.FS.ReadDir(workflows) // most projects have none
		for _, entry := range entries {
			waiting = append(waiting, referrer{filepath.Join(workflows, entry.Name), root})
		}
		for _, name := range [...]string{"package.json", "Makefile"} {
			waiting = append(waiting, referrer{filepath.Join(root.Dir, name), root})
		}
	}
	found, read, spaced := newReferenceIndex(), map[string]bool{}, spaceEscaper(waiting)
	for ; len(waiting) > 0 && t.ctx.Err() == nil; waiting = waiting[1:] {
		if next := waiting[0]; !read[next.path] {
			read[next.path] = true
			for _, ref := range t.referencesIn(next, spaced) {
				found.add(ref)
				waiting = append(waiting, referrer{ref.target, next.root})
			}
		}
	}
	return found
}

// spaceEscaper returns a replacer that writes the spaces in known file and folder names as %20, so that they do not
// split a path.
func spaceEscaper(files []referrer) *strings.Replacer {
	var pairs []string
	seen := map[string]bool{}
	for _, file := range files {
		for name := range strings.SplitSeq(source.Rel(file.root.Dir, file.path), "/") {
			if strings.Contains(name, " ") && !seen[name] {
				seen[name] = true
				hidden := strings.ReplaceAll(name, " ", "%20")
				pairs = append(pairs, name, hidden, strings.ReplaceAll(name, " ", `\ `), hidden)
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

func (t *trial) referencesIn(file referrer, spaced *strings.Replacer) (references []reference) {
	const largest = 1 << 20
	fsys := t.session.ProjectOf(file.root).Own.FS
	text, err := fsys.Read(file.path, largest)
	if err != nil || strings.Contains(text.Text, "\x00") {
		return nil
	}
	seen := map[string]bool{}
	for word := range pathWords(spaced.Replace(text.Text)) {
		if seen[word] {
			continue
		}
		seen[word] = true
		for _, ref := range t.possibleTargets(file, word) {
			isOwnName := ref.target == file.path && ref.relative != ""
			if !isOwnName && source.Exists(fsys, ref.target) {
				references = append(references, ref)
			}
		}
	}
	return references
}

// possibleTargets lists the places that a word may stand for.
func (t *trial) possibleTargets(file referrer, word string) (targets []reference) {
	from := func(dir, rest string) {
		targets = append(targets, reference{from: file.path, target: filepath.Join(dir, rest)})
	}
	first, rest, _ := strings.Cut(word, "/")
	switch {
	case first == "~" || first == "$HOME" || first == "${HOME}":
		from(t.session.Options().Locations.Home, rest)
	case first == "":
		// A variable in quotes may stand before it.
		from(file.root.Dir, rest)
		from("", word)
	case first[0] == '$':
		from(file.root.Dir, rest)
	default:
		from(file.root.Dir, word)
		// A path in JSON starts in the project or the plugin.
		if dir := filepath.Dir(file.path); filepath.Ext(file.path) != ".json" {
			targets = append(targets, reference{file.path, filepath.Join(dir, word), word})
		}
	}
	return targets
}

// pathWords yields the words that could be paths, each up to the folder before its first wildcard.
func pathWords(text string) iter.Seq[string] {
	endsWord := func(r rune) bool { return r <= ' ' || strings.ContainsRune("\"'`()[]<>,;=|&:!@#\\", r) }
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, endsWord) {
			if wild := strings.IndexAny(word, "*?"); wild >= 0 {
				word = word[:strings.LastIndexByte(word[:wild], '/')+1]
			}
			if plain, err := url.PathUnescape(word); err == nil {
				word = plain
			}
			if word = strings.TrimRight(word, "./"); strings.ContainsAny(word, "./") && !yield(word) {
				return
			}
		}
	}
}
