package bodies

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

var missingFile = &lint.Rule{
	Name:     "skill-missing-file",
	Severity: lint.Warning,
	Summary:  "a skill or command links to, attaches or prints a file that is not there",
	Effect:   "the skill loads, and the model's read of the file fails",
	Detail: "A relative link outside code is looked up beside the skill and in the project, once for each target. It " +
		"is a warning if it starts with `references/`, `scripts/`, `assets/` or a folder that the skill has, or if a " +
		"file of that name lies elsewhere in the skill, and for `reference.md`, `examples.md` and another skill of a " +
		"plugin. Otherwise it is `info`, being often the text of a template. An `@path` starts from the working " +
		"folder, not from the skill's, and so does the file of an injected `cat` or `ls`. A plugin's skill does not " +
		"lie in `.claude/skills`. An `@path` is `info` on a line with an \"if\", and in another tool's hidden folder, since that tool may yet " +
		"write it. So is one within a sentence that names a file of the skill, which the model finds by itself.",
	Evidence: "documented under skills",
	Fix:      "Links to the skill's file of that name, or of nearly that name (unsafe).",
	Bad:      goodShip + "Follow [the steps](references/steps.md).\n",
	Good: goodShip +
		"Follow [the steps](references/steps.md).\n-- .claude/skills/ship/references/steps.md --\nTag, then push.\n",
}

// maxBundled bounds the search through a skill's files.
const maxBundled = 500

// skillFolder looks up the files that lie beside a skill.
type skillFolder struct {
	pass *lint.Pass
	dir  string
	// entries are those of the sub-folder that was listed last.
	folder  string
	entries []source.DirEntry
	// files are its paths, listed when first needed.
	files []string
}

func checkLinks(p *lint.Pass) {
	var targets []string
	spans := map[string][]source.Span{}
	body := scanBody(p.File)
	for link := range body.Links() {
		if target, span := localTarget(p.File.Source.Text, link); target != "" {
			if spans[target] == nil {
				targets = append(targets, target)
			}
			spans[target] = append(spans[target], span)
		}
	}
	b := skillFolder{pass: p, dir: filepath.Dir(p.File.Path)}
	for _, target := range targets {
		if b.lacks(target) {
			b.report(target, spans[target])
		}
	}
}

// localTarget gives the clean path that a link leads to and where that is written. The path is "" for a
// link to the web, to an anchor or to a placeholder.
func localTarget(text string, link doc.Link) (string, source.Span) {
	written := link.Target.In(text)
	if end := strings.IndexAny(written, "#?"); end >= 0 {
		written = written[:end]
	}
	if !strings.ContainsAny(written, "./") || strings.ContainsAny(written, `:{}$<>*[]|\…`) ||
		strings.ContainsAny(written[:1], "/~@") || strings.Contains(written, "...") ||
		strings.HasPrefix(written, "www.") {
		return "", source.Span{}
	}
	target, err := url.PathUnescape(written)
	if err != nil {
		target = written
	}
	return path.Clean(target), source.SpanAt(link.Target.Start, len(written))
}

// list spares the disk where links lead into the skill's own folder, or one after another into the same.
func (b *skillFolder) list(folder string) []source.DirEntry {
	if folder == "." && b.pass.File.Siblings != nil {
		return b.pass.File.Siblings
	}
	if folder != b.folder {
		b.folder = folder
		b.entries, _ = b.pass.FS.ReadDir(filepath.Join(b.dir, folder))
	}
	return b.entries
}

func (b *skillFolder) find(target string) (source.DirEntry, bool) {
	entries, name := b.list(path.Dir(target)), path.Base(target)
	if at := slices.IndexFunc(entries, func(entry source.DirEntry) bool { return entry.Name == name }); at >= 0 {
		return entries[at], true
	}
	return source.DirEntry{}, false
}

func (b *skillFolder) lacks(target string) bool {
	if _, found := b.find(target); found {
		return false
	}
	p := b.pass
	bases := []string{b.dir}
	if !strings.HasPrefix(target, "../") {
		bases = append(bases, p.Root.Dir, p.Root.Repo)
	} else if linked, err := p.FS.RealPath(b.dir); err == nil {
		bases = append(bases, linked)
	}
	for _, base := range slices.Compact(bases) {
		if _, err := p.FS.Stat(filepath.Join(base, target)); base != "" && !errors.Is(err, fs.ErrNotExist) {
			return false
		}
	}
	isFreeTemplate := p.Root.IsFreeSkills() && p.Root.InTemplate(b.dir)
	return !isFreeTemplate && !p.Root.MayLack(p.FS, filepath.Join(b.dir, target))
}

func (b *skillFolder) paths() []string {
	if b.files != nil {
		return b.files
	}
	b.files = []string{}
	for folders := []string{"."}; len(folders) > 0 && len(b.files)+len(folders) < maxBundled; folders = folders[1:] {
		entries, _ := b.pass.FS.ReadDir(filepath.Join(b.dir, folders[0]))
		for _, entry := range entries {
			if name := path.Join(folders[0], entry.Name); !entry.Type.IsDir() {
				b.files = append(b.files, name)
			} else if entry.Name[0] != '.' && discover.RoleOf(entry.Name)&discover.Installed == 0 {
				folders = append(folders, name)
			}
		}
	}
	slices.Sort(b.files)
	return b.files
}

func (b *skillFolder) report(target string, spans []source.Span) {
	finding := b.pass.Report(missingFile, spans[0], "the link to %s leads to no file", doc.Quote(target)).
		SharesCause("link")
	folder, _, nested := strings.Cut(target, "/")
	if folder == ".." {
		// A project's skill is often a copy, whose list of related skills nobody maintains.
		if path.Base(target) != schema.SkillFileName || b.pass.File.Scope != schema.Plugin {
			finding.As(lint.Info)
		}
		return
	}
	meant := b.namesake(target)
	if meant == "" {
		meant = near.Miss(target, b.paths())
		if !isUsualPage(target) && (!nested || !b.isOwnFolder(folder)) {
			finding.As(lint.Info)
		}
	}
	if meant == "" {
		return
	}
	edits := make([]source.Edit, len(spans))
	for i, span := range spans {
		edits[i] = source.Edit{Span: span, Text: strings.ReplaceAll(meant, " ", "%20")}
	}
	finding.UnsafeFix("link to "+strconv.Quote(meant), edits...)
}

// isUsualPage knows the names that the documentation gives to the further pages of a skill.
func isUsualPage(name string) bool {
	return slices.Contains([]string{"reference.md", "references.md", "examples.md"}, strings.ToLower(name))
}

// isOwnFolder reports whether the skill has the folder, or skills usually do.
func (b *skillFolder) isOwnFolder(name string) bool {
	entry, _ := b.find(name)
	return entry.Type.IsDir() || name == "references" || name == "scripts" || name == "assets"
}

// namesake finds a file of the skill that has the target's name. Every folder may have a README or a SKILL.md.
func (b *skillFolder) namesake(target string) string {
	name := path.Base(target)
	if strings.EqualFold(name, "README.md") || name == filepath.Base(b.pass.File.Path) {
		return ""
	}
	if at := slices.IndexFunc(b.paths(), func(file string) bool { return strings.EqualFold(path.Base(file), name) }); at >= 0 {
		return b.files[at]
	}
	return ""
}
