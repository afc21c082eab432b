package claude

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// FailedImports lists the mentions of a file that are clearly meant as imports, and load nothing.
func (m *MemoryFile) FailedImports() (problems []*Problem) {
	if !m.IsProse() {
		return nil
	}
	fsys, dir := m.Folder.FS, filepath.Dir(m.RealPath)
	for _, found := range m.Imports {
		var why string
		switch {
		case found.InCode || found.IsPlaceholder():
		case found.Status == ImportTooDeep:
			why = fmt.Sprintf("is not followed, as only %d imports in a row are", schema.MaxImportHops)
		case found.Status == ImportWrongType:
			why = "is of a type that cannot be imported"
		case found.Status == ImportFolder && strings.Contains(found.Path, "/"):
			why = "is a folder"
		case found.Status == ImportMissing && found.LooksLikePath(fsys, dir, m.Folder.Dir):
			why = "names a file that does not exist"
		case found.NoSpaceBefore && CanImport(fsys, dir, found.Path):
			why = `is no import, because no space comes before the "@"`
		}
		if why != "" {
			why = doc.Quote("@"+found.Path) + " " + why
			problems = append(problems, &Problem{Code: Refused, File: m.File, Span: found.Span,
				Lost: schema.LosesSilently, Why: why})
		}
	}
	return problems
}

// IsProse distinguishes text from source code and data. Claude follows imports in those too, but there an "@" is never
// meant as one.
func (m *MemoryFile) IsProse() bool {
	extension := schema.Extension(m.Path)
	return extension == "md" || extension == "txt"
}

// LooksLikePath distinguishes an import from a user handle, a package, an alias or a decorator. dir is the folder of
// the importing file, and root that of its project.
func (m Import) LooksLikePath(fsys source.FS, dir, root string) bool {
	extension := schema.Extension(m.Path)
	first, _, nested := strings.Cut(m.Path, "/")
	switch {
	case m.IsExplicit():
		return true
	case extension == "":
		return (nested || m.Path == strings.ToUpper(m.Path)) && CanImport(fsys, dir, m.Path+".md")
	case !schema.IsTextExtension(extension):
		return false
	case !nested:
		return !slices.Contains(ambiguousExtensions, extension)
	}
	hasFolder := func(dir string) bool { return source.IsDir(fsys, filepath.Join(dir, first)) }
	return !slices.Contains(bundlerExtensions, extension) || hasFolder(dir) || hasFolder(root)
}

// ambiguousExtensions are the text extensions that also end decorators, attributes and domains, as in @mock.patch.
var ambiguousExtensions = []string{
	"c", "cc", "cmd", "conf", "config", "diff", "env", "ex", "f", "for", "h", "less", "lock", "log", "make",
	"ml", "org", "patch", "pl", "pm", "properties", "r", "text",
}

// bundlerExtensions are the extensions that bundlers import from packages and aliases, as in @scope/name/index.css.
var bundlerExtensions = []string{
	"js", "mjs", "cjs", "jsx", "ts", "mts", "tsx", "vue", "svelte", "astro", "css", "scss", "sass", "less", "json",
}
