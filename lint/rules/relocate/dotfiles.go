package relocate

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/schema"
)

var homeFiles = []string{".zshrc", ".bashrc", ".bash_profile", ".zprofile", ".vimrc", ".tmux.conf"}

// IsUserCopy reports whether a project's settings are the user's, kept in a repository to be linked or copied to the home folder.
func IsUserCopy(p *lint.Pass) bool {
	if p.File.Scope != schema.Project {
		return false
	}
	// GNU Stow keeps each program's files in a folder named after it. The checkout's own name differs between machines.
	name := strings.ToLower(filepath.Base(p.Root.Dir))
	if p.Root.Dir != p.Root.Repo && (name == "claude" || name == "claude-code" || name == "home" || strings.HasSuffix(name, "dotfiles")) {
		return true
	}
	return NamesOwnFileAtHome(p) || slices.ContainsFunc(homeFiles, func(name string) bool {
		return source.Exists(p.FS, filepath.Join(p.Root.Dir, name))
	})
}

// NamesOwnFileAtHome reports whether the settings expect a file that lies beside them, such as a script, below ~/.claude.
func NamesOwnFileAtHome(p *lint.Pass) bool {
	for _, home := range [...]string{"~/.claude/", "$HOME/.claude/", "${HOME}/.claude/"} {
		for _, rest := range strings.Split(p.File.Source.Text, home)[1:] {
			// A path that ends in a parenthesis is a permission rule's, which may well guard the user's files of the same name.
			end := strings.IndexAny(rest, `"'\ )`)
			if end > 0 && rest[end] != ')' && source.IsFile(p.FS, filepath.Join(filepath.Dir(p.File.Path), rest[:end])) {
				return true
			}
		}
	}
	return false
}
