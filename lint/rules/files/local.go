package files

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

var localNotIgnored = &lint.Rule{
	Name:     "local-file-not-ignored",
	Severity: lint.Info,
	Summary:  "no .gitignore covers a personal file",
	Effect:   "once it is committed it is everyone's, and its grants wait for the trust dialog",
	Detail: "It applies to `settings.local.json` and `CLAUDE.local.md`. A lint does not ask git what it tracks, " +
		"and a personal ignore file may well cover them.",
	Evidence: "documented",
	Fix:      "Adds the file to the project's `.gitignore`. That is unsafe, since the file may be shared on purpose.",
	Bad: `-- CLAUDE.local.md --
My database runs on port 5433.
`,
	Good: `-- CLAUDE.local.md --
My database runs on port 5433.
-- .gitignore --
CLAUDE.local.md
`,
}

func checkIgnored(p *lint.Pass) {
	if p.File.Scope == schema.Local && p.Root.Repo != "" && !p.Root.Ignored(p.FS, p.File.Path) {
		p.Report(localNotIgnored, source.Span{}, "no .gitignore covers this personal file").WithFix(ignoreFix(p))
	}
}

func ignoreFix(p *lint.Pass) *lint.Fix {
	path, line := filepath.Join(p.Root.Dir, ".gitignore"), filepath.Base(p.File.Path)
	change := lint.Change{Op: lint.Create, Path: path, Text: line + "\n"}
	switch file, err := p.FS.Read(path, source.MaxSize); {
	case err == nil && file.Encoding.IsUTF16():
		return &lint.Fix{Title: "add it to .gitignore", Declined: "that file is in UTF-16, which git does not read"}
	case err == nil && !strings.Contains(file.Text, line):
		change = lint.EditOf(file, doc.AppendLines(file, change.Text))
	case !errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return &lint.Fix{Title: "add it to .gitignore", Changes: []lint.Change{change}}
}
