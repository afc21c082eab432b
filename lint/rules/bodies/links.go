package bodies

import (
	"cmp"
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
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/near"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

var missingFile = &lint.Rule{
	Name:     "skill-missing-file",
	Severity: lint.Warning,
	Summary:  "a skill or command links to, attaches, prints or runs a file that is not there",
	Effect:   "the skill loads, and the model's read of the file fails",
	Detail: "A relative link outside code is looked up beside the skill and in the project, once for each target. It " +
		"is a warning if it starts with `references/`, `scripts/`, `assets/` or a folder that the skill has, or if a " +
		"file of that name lies elsewhere in the skill, and for `reference.md` and `examples.md`. " +
		"Otherwise it is `info`, being often the text of a template. An `@path` starts from the working " +
		"folder, not from the skill's, and so does the file of an injected `cat` or `ls`. A plugin's skill does not " +
		"lie in `.claude/skills`. An `@path` is `info` on a line with \"if\" or \"optional\", as an example or " +
		"a file to write, in another tool's hidden folder, and where a sentence names a file of the skill, which the model finds by itself. " +
		"A script that the model is told to run is sought from the user's project; one that is nowhere counts only " +
		"in `scripts`, `.claude` or a plugin's or skill's folder. That is `info`, except where a " +
		"plugin in a sub-folder of its repository gives a path from its own root, or a command or an agent runs " +
		"a script below `.claude` that is not there. Also `info` are a page of `references/` that opens a line " +
		"without a link, a plugin's page that is given from the plugin's root, and a made-up name such as `$SKILL_DIR`.",
	Evidence: "documented under skills",
	Fix:      "Links to the skill's file of that name, or of nearly that name (unsafe).",
	Bad:      goodShip + "Follow [the steps](references/steps.md).\n",
	Good: goodShip +
		"Follow [the steps](references/steps.md).\n-- .claude/skills/ship/references/steps.md --\nTag, then push.\n",
}

func checkLinks(p *lint.Pass) {
	var linked mentions
	body := scanBody(p.File)
	for link := range body.Links() {
		if target, span := localTarget(p.File.Source.Text, link); target != "" {
			linked.add(target, span)
		}
	}
	folder := skillFolder{pass: p, dir: filepath.Dir(p.File.Path)}
	for _, target := range linked.paths {
		if folder.lacks(target) {
			reportLink(p, &folder, target, linked.spans[target])
		}
	}
}

func reportLink(p *lint.Pass, folder *skillFolder, target string, spans []source.Span) {
	finding := p.Report(missingFile, spans[0], "the link to %s leads to no file", doc.Quote(target)).SharesCause("link")
	first, _, isNested := strings.Cut(target, "/")
	if first == ".." { // mostly a list of related skills, which nobody follows
		finding.As(lint.Info)
		return
	}
	sameName := folder.sameName(target)
	if isMeantAsOwn := sameName != "" || isUsualPage(target) || isNested && folder.isOwnFolder(first); !isMeantAsOwn {
		finding.As(lint.Info)
	}
	if meant := cmp.Or(sameName, near.Miss(target, folder.paths())); meant != "" {
		finding.UnsafeFix("link to "+strconv.Quote(meant), replaceAll(spans, strings.ReplaceAll(meant, " ", "%20"))...)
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

// isUsualPage recognises the names that the documentation gives to the further pages of a skill.
func isUsualPage(name string) bool {
	return slices.Contains([]string{"reference.md", "references.md", "examples.md"}, strings.ToLower(name))
}

// checkInstallPath finds a plugin's skill that looks for its own file where a copy of the skill would be.
func checkInstallPath(p *lint.Pass) {
	if p.File.Scope != schema.Plugin || p.File.ServesProjectToo() {
		return
	}
	text, dir := p.File.Source.Text, filepath.Dir(p.File.Path)
	copied := schema.ClaudeFolder + "/" + schema.SkillsFolder + "/"
	usages := scanUsage(p.File)
	for at := range source.Occurrences(text, p.File.Front.Body, copied) {
		written := leadingPath(text[at+len(copied):])
		name, own, _ := strings.Cut(written, "/")
		// A whole repository may have been cloned there before it became a plugin.
		variable, base := schema.PluginRoot, p.Root.Dir
		if name == filepath.Base(dir) && source.IsFile(p.FS, filepath.Join(dir, own)) {
			variable, base = schema.SkillDir, dir
		}
		isInOtherHome := strings.HasSuffix(text[:at], "/") && !anyof.Suffix(text[:at], "~/", "HOME/", "HOME}/", "./")
		if usages.at(at) != commands || isInOtherHome || own == schema.SkillFileName ||
			base != dir && !shell.HasScriptExtension(own) || !source.IsFile(p.FS, filepath.Join(base, own)) {
			continue
		}
		if !anyof.Substring(text, schema.SkillDirVariable, schema.PluginRootVariable, "/plugins/") {
			p.Report(missingFile, source.SpanAt(at, len(copied+written)),
				"a plugin's skill is not installed in %s; its file is %s", copied+name+"/", doc.Quote(variable+"/"+own)).
				Costs("the command fails for all who install the plugin").SharesCause("installed")
		}
		return
	}
}

// checkNamedPages reports the first page that a body names without a link, and that is not where the model will look.
// A skill is told its own folder; a command or an agent knows only the user's project.
func checkNamedPages(p *lint.Pass) {
	switch {
	case p.File.Kind == discover.Skill:
		reportNamedPage(p, "references/")
	case p.File.Scope == schema.Plugin && !p.File.ServesProjectToo() && !reportNamedPage(p, "references/"):
		reportNamedPage(p, "skills/")
	}
}

// opensLine reports whether only the marks of a list or a table, "See" or "Read" precede a page. Within a sentence
// it is as often an example or another skill's page.
func opensLine(before string) bool {
	words := strings.Trim(before, " \t-*|`")
	return words == "" || words == "See" || words == "Read"
}

func reportNamedPage(p *lint.Pass, start string) bool {
	text, body := p.File.Source.Text, scanBody(p.File)
	folder, looked := skillFolder{pass: p, dir: filepath.Dir(p.File.Path)}, 0
	for at := range source.Occurrences(text, p.File.Front.Body, start) {
		if !anyof.Suffix(text[:at], " `", "**", " ") {
			continue
		}
		if looked++; looked > maxScripts {
			break
		}
		// The line may give an example, or send the model to another skill.
		before, rest := source.SpanAt(at, 0).LineAround(text)
		rest, _, _ = strings.Cut(rest, "**")
		page := leadingPath(rest)
		if !strings.HasSuffix(page, ".md") || anyof.Substring(before, "xample", " skill") ||
			body.Region(at).Context == doc.FencedCode {
			continue
		}
		switch _, isBeside := folder.find(page); {
		case isBeside:
		case p.File.Scope == schema.Plugin && hasFile(p, p.Root.Dir, page):
			p.Report(missingFile, source.SpanAt(at, len(page)), "%s lies in the plugin; start the path with %s",
				doc.Quote(page), schema.PluginRoot).
				As(lint.Info).Costs("the model is not told the plugin's folder, and has to search for the file")
			return true
		case p.File.Kind == discover.Skill && opensLine(before) && folder.lacks(page):
			p.Report(missingFile, source.SpanAt(at, len(page)), "the skill has no file %s", doc.Quote(page)).As(lint.Info)
			return true
		}
	}
	return false
}
