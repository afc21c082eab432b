package bodies

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

const (
	skillDir   = "${" + schema.SkillDirVariable + "}"
	pluginRoot = "${" + schema.PluginRootVariable + "}"
	projectDir = "${" + schema.ProjectDirVariable + "}"

	notAttached = "Claude Code attaches nothing, without a message"
	// maxAttachments bounds the files that are looked up for one body.
	maxAttachments = 100
)

// leadingPath is the start of a text as far as it is a plain path, or "" if it runs on with a pattern or a placeholder.
func leadingPath(text string) string {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("./_-", r)
	})
	if anyof.Prefix(rest, "*", "{", "<", "[", "$", "(", `\`) {
		return ""
	}
	return strings.TrimRight(text[:len(text)-len(rest)], ".")
}

// expand gives the file that a path of the body stands for, or "" if that depends on the user's machine or project.
func expand(p *lint.Pass, path string) string {
	isInProject := p.File.Scope == schema.Project && !p.Root.IsFreeSkills()
	switch variable, rest, _ := strings.Cut(path, "/"); {
	case variable == skillDir && p.File.Kind == discover.Skill:
		return filepath.Join(filepath.Dir(p.File.Path), rest)
	case variable == pluginRoot && p.File.Scope == schema.Plugin, variable == projectDir && isInProject:
		return filepath.Join(p.Root.Dir, rest)
	case isInProject && !anyof.Prefix(path, "$", "/", "~"):
		return filepath.Join(p.Root.Dir, path)
	}
	return ""
}

// isAbsent allows for a session that starts at the top of the repository.
func isAbsent(p *lint.Pass, path string) bool {
	if _, err := p.FS.Stat(path); path == "" || !errors.Is(err, fs.ErrNotExist) || p.Root.MayLack(p.FS, path) {
		return false
	}
	return p.File.Scope != schema.Project || !source.Exists(p.FS, filepath.Join(p.Root.Repo, p.Rel(path)))
}

// checkAttachments judges each @path of the prose, once. Unlike an import, it starts from the working folder.
func checkAttachments(p *lint.Pass) {
	text, body := p.File.Source.Text, scanBody(p.File)
	var paths []string
	spans := map[string][]source.Span{}
	for at := range body.Find("@", doc.Prose) {
		if at > 0 && text[at-1] > ' ' {
			continue
		}
		path := attachedPath(text[at+1:])
		if path == "" {
			continue
		}
		if spans[path] == nil && len(paths) < maxAttachments {
			paths = append(paths, path)
		}
		spans[path] = append(spans[path], source.SpanAt(at+1, len(path)))
	}
	for _, path := range paths {
		checkAttachment(p, path, spans[path])
	}
}

// attachedPath tells a file from a handle, a package or a decorator.
func attachedPath(text string) string {
	variable := ""
	for _, known := range [...]string{skillDir, pluginRoot, projectDir} {
		if strings.HasPrefix(text, known+"/") {
			variable = known
		}
	}
	path := leadingPath(text[len(variable):])
	extension := schema.Extension(path)
	isFile := extension == "md" || extension != "" && schema.IsTextExtension(extension) && strings.Contains(path, "/")
	if !isFile || (claude.Mention{Path: path}).IsPlaceholder() {
		return ""
	}
	return variable + path
}

func checkAttachment(p *lint.Pass, path string, spans []source.Span) {
	target := expand(p, path)
	if target != "" && !isAbsent(p, target) {
		return
	}
	quoted := doc.Quote("@" + path)
	meant := bundledPath(p, path)
	if meant == "" {
		if target == "" {
			return
		}
		finding := p.Report(missingFile, spans[0], "%s names a file that does not exist", quoted).Costs(notAttached).
			SharesCause("absent")
		if isToolState(p.Rel(target)) || isOptional(spans[0].LineAround(p.File.Source.Text)) {
			finding.As(lint.Info)
		}
		return
	}
	edits := make([]source.Edit, len(spans))
	for i, span := range spans {
		edits[i] = source.Edit{Span: span, Text: meant}
	}
	finding := p.Report(missingFile, spans[0], "%s is sought from the working folder, not from this file's", quoted).
		Costs(notAttached).SharesCause("beside")
	// The model is told a skill's folder, and so can follow "see @notes.md".
	before, _ := spans[0].LineAround(p.File.Source.Text)
	if p.File.Kind == discover.Skill && strings.Trim(before, " -*@") != "" {
		finding.As(lint.Info)
		return
	}
	finding.UnsafeFix("write @"+meant, edits...)
}

// isOptional reports whether the line around a path allows for its absence.
func isOptional(before, after string) bool {
	return anyof.Substring(" "+strings.ToLower(before+after), " if ", "(if ", "optional")
}

// isToolState reports whether a path lies in another tool's hidden folder, whose files come and go.
func isToolState(path string) bool {
	folder, _, _ := strings.Cut(path, "/")
	return strings.HasPrefix(folder, ".") && folder != ".." && folder != schema.ClaudeFolder
}

// bundledPath spells a relative path so that it leads to the file of that name beside the body or in its plugin.
func bundledPath(p *lint.Pass, path string) string {
	// Any project has these, and so the user's may be meant.
	if anyof.Prefix(path, "$", "/", ".claude/") || claude.IsDocumentationName(path) && !strings.Contains(path, "/") {
		return ""
	}
	beside := filepath.Join(filepath.Dir(p.File.Path), path)
	switch {
	case !source.IsFile(p.FS, beside) || !source.Within(p.Root.Dir, beside):
		return ""
	case p.File.Kind == discover.Skill:
		return skillDir + "/" + strings.TrimPrefix(path, "./")
	case p.File.Scope == schema.Plugin:
		return pluginRoot + "/" + p.Rel(beside)
	case p.File.Scope == schema.Project:
		return p.Rel(beside)
	}
	return ""
}

// checkInstallPath finds a plugin's skill that seeks its own file where a copy of the skill would lie.
func checkInstallPath(p *lint.Pass) {
	if p.File.Scope != schema.Plugin || servesProjectToo(p.File) {
		return
	}
	text, dir := p.File.Source.Text, filepath.Dir(p.File.Path)
	copied := schema.ClaudeFolder + "/" + schema.SkillsFolder + "/" + filepath.Base(dir) + "/"
	usages := scanUsage(p.File)
	for at := range source.Occurrences(text, p.File.Front.Body, copied) {
		own := leadingPath(text[at+len(copied):])
		isInOtherHome := strings.HasSuffix(text[:at], "/") && !anyof.Suffix(text[:at], "~/", "HOME/", "HOME}/", "./")
		if usages.at(at) != commands || isInOtherHome || own == schema.SkillFileName || !source.IsFile(p.FS, filepath.Join(dir, own)) {
			continue
		}
		if !anyof.Substring(text, schema.SkillDirVariable, schema.PluginRootVariable, "/plugins/") {
			p.Report(missingFile, source.SpanAt(at, len(copied+own)),
				"a plugin's skill is not installed in %s; its file is %s", copied, doc.Quote(skillDir+"/"+own)).
				Costs("the command fails for all who install the plugin").SharesCause("installed")
		}
		return
	}
}
