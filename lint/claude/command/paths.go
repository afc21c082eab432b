package command

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// Anchor locates a script with a relative path: it is in Folder, below the folder of one of Claude's variables.
type Anchor struct {
	Variable, Folder string
	// Cause says why the script is never found as it is written.
	// Without one it is found until Claude changes directory.
	Cause string
}

// AnchorOf finds a relative script in the project or plugin.
func (s *Site) AnchorOf(run Run) (anchor Anchor, found bool) {
	root, folders := s.File.Root, []string{""}
	anchor.Variable = schema.ProjectDirVariable
	switch {
	case !run.Relative, s.File.Kind == discover.Marketplace, root.Scope&(schema.Project|schema.Plugin) == 0:
		return Anchor{}, false
	case run.Path != "":
		return anchor, true
	case root.Scope == schema.Plugin:
		anchor.Variable, anchor.Cause = schema.PluginRootVariable, "is the plugin's own file, but its path is relative"
		folders = append(folders, source.Rel(root.Dir, filepath.Dir(s.File.Path))+"/")
	case run.IsBare():
		folders = append(folders, ".claude/hooks/")
	}
	if run.IsBare() {
		anchor.Cause = "has no folder, so it is sought only in PATH"
	}
	for _, anchor.Folder = range folders {
		if source.IsFile(s.FS, filepath.Join(root.Dir, anchor.Folder, run.Text())) {
			return anchor, true
		}
	}
	return Anchor{}, false
}

// EnvironmentVariables lists the $NAME and ${NAME} of a text whose names are in upper case, as the environment's are.
func EnvironmentVariables(text string) []variable.Reference {
	return slices.DeleteFunc(variable.Scan(text), func(ref variable.Reference) bool {
		return ref.Form != variable.Braced && ref.Form != variable.Bare || ref.Name != strings.ToUpper(ref.Name)
	})
}

// UnexpandedPath says why the variable or the ~ that starts a path stays as it is, and what to write if that is plain.
func UnexpandedPath(word shell.Word, line *shell.Line) (cause, corrected string) {
	if !line.HasShell() {
		return UnexpandedArgument(word.Text())
	}
	if len(word.Parts) == 0 || word.Parts[0].Kind != shell.Literal {
		return "", ""
	}
	text := word.Text()
	for _, name := range [...]string{schema.ProjectDirVariable, schema.PluginRootVariable, "USERPROFILE"} {
		if rest, found := strings.CutPrefix(text, "%"+name+"%"); found {
			return "the shell does not expand %" + name + "%", `"$` + name + rest + `"`
		}
	}
	if word.Parts[0].Quoting == shell.Unquoted {
		return "", ""
	}
	if rest, found := strings.CutPrefix(text, "~/"); found {
		return "quotes keep the shell from expanding ~", `"$HOME/` + rest + `"`
	}
	refs := EnvironmentVariables(text)
	if len(refs) > 0 && refs[0].Span.Start == 0 && word.Parts[0].Quoting == shell.Single {
		return "single quotes keep the shell from expanding " + refs[0].Name, `"` + text + `"`
	}
	return "", ""
}

// LosesBackslashes reports whether a word is the Windows path of a script or a program outside quotes, where the
// shell takes each separator for an escape.
func LosesBackslashes(word shell.Word, line *shell.Line) bool {
	isPath := shell.HasScriptExtension(word.Text()) || strings.EqualFold(filepath.Ext(word.Text()), ".exe")
	return isPath && slices.ContainsFunc(word.Parts, func(part shell.Part) bool {
		_, after, found := strings.Cut(part.Span.In(line.Text), `\`)
		isSeparator := found && after != "" && (ascii.IsWord(after[0]) || after[0] == '.')
		return part.Kind == shell.Literal && part.Quoting == shell.Unquoted && isSeparator
	})
}

// UnexpandedArgument is UnexpandedPath for a word of a hook that no shell reads.
func UnexpandedArgument(text string) (cause, corrected string) {
	bare := strings.Trim(text, `"'`)
	if strings.HasPrefix(bare, "~/") {
		return "~ is not expanded", ""
	}
	refs := EnvironmentVariables(bare)
	if len(refs) == 0 || refs[0].Span.Start != 0 && !strings.HasSuffix(bare[:refs[0].Span.Start], "=") {
		return "", ""
	}
	ref := refs[0]
	braced, rest := Placeholder(ref.Name), strings.TrimLeft(bare[ref.Span.End:], `"'`)
	switch written := ref.Span.In(bare); {
	case rest != "" && rest[0] != '/', IsInvented(ref.Name), written == braced && ref.Name == schema.SkillDirVariable:
		return "", ""
	case !schema.IsFolderVariable(ref.Name):
		return written + " is not expanded", ""
	case written != braced:
		return written + " is not expanded", bare[:ref.Span.Start] + braced + rest
	case bare != text:
		return "the quotes stay", bare[:ref.Span.Start] + braced + rest
	}
	return "", ""
}
