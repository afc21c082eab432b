package relocate

import (
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// IsUserCopy reports whether a project's settings are the user's, kept in a repository to be linked or copied to the
// home folder.
func IsUserCopy(p *lint.Pass) bool {
	return p.File.Scope == schema.Project && (p.Root.Role&discover.HomeCopy != 0 || NamesOwnFileAtHome(p))
}

// NamesOwnFileAtHome reports whether the settings expect a file that is beside them, such as a script, below
// ~/.claude.
func NamesOwnFileAtHome(p *lint.Pass) bool {
	dir := filepath.Dir(p.File.Path)
	for _, home := range [...]string{"~/.claude/", "$HOME/.claude/", "${HOME}/.claude/"} {
		for _, rest := range strings.Split(p.File.Source.Text, home)[1:] {
			// A path that ends in a parenthesis is a permission rule's, which may guard the user's files of the
			// same name.
			end := strings.IndexAny(rest, `"'\ )`)
			if end > 0 && rest[end] != ')' && source.IsFile(p.FS, filepath.Join(dir, rest[:end])) {
				return true
			}
		}
	}
	return false
}
