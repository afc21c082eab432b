package memory

import "mcplint/lint"

const importDropped = "Claude Code drops the import without a message"

var importMissing = &lint.Rule{
	Name:     "import-missing",
	Severity: lint.Error,
	Summary:  "an @ import names a file that does not exist",
	Effect:   importDropped,
	Detail: "An import starts from the folder of the file that holds it. It has no variables, no backslashes and " +
		"no implied extension. Only a word that plainly is a path counts, so handles, packages, aliases and " +
		"decorators do not. A path below `~/`, outside the repository, ignored by git or named by a template may be " +
		"absent, and so may the target of a link that leads there. It is `info` if the file that was meant loads " +
		"anyway, and beside words such as \"e.g.\", \"save to\" or \"if present\".",
	Evidence: lint.Observed,
	Fix: "Writes the path of the file that was meant. That is safe where it is the same path from the project's " +
		"root, or differs only in case or spelling of separators, and a memory file itself imports Markdown.",
	Bad:  "-- .claude/CLAUDE.md --\nSee @docs/layers.md first.\n-- docs/layers.md --\nThere are three.\n",
	Good: "-- .claude/CLAUDE.md --\nSee @../docs/layers.md first.\n-- docs/layers.md --\nThere are three.\n",
}

var importNotAFile = &lint.Rule{
	Name:     "import-not-a-file",
	Severity: lint.Error,
	Summary:  "an @ import names a folder or a glob",
	Effect:   importDropped,
	Detail: "Each file needs its own import. The files below `.claude/rules/` load without any. " +
		"A folder in a sentence only points the model there, and is not reported.",
	Evidence: lint.Observed,
	Bad:      "-- CLAUDE.md --\n@docs/*.md\n-- docs/style.md --\nUse tabs.\n",
	Good:     "-- CLAUDE.md --\n@docs/style.md\n-- docs/style.md --\nUse tabs.\n",
}

var importFileType = &lint.Rule{
	Name:     "import-file-type",
	Severity: lint.Error,
	Habit:    true,
	Summary:  "an @ import names a type of file that Claude Code does not load",
	Effect:   importDropped,
	Detail: "Only files without an extension and those on a fixed list of text types load. " +
		"`.mdc`, `.mdx`, `.jsonc`, `.prisma` and `.tf` are among those that do not.",
	Evidence: lint.Observed,
	Bad:      "-- CLAUDE.md --\n@docs/style.mdx\n-- docs/style.mdx --\nUse tabs.\n",
	Good:     "-- CLAUDE.md --\n@docs/style.md\n-- docs/style.md --\nUse tabs.\n",
}

const fourHops = "-- a.md --\n@b.md\n-- b.md --\n@c.md\n-- c.md --\n@d.md\n-- d.md --\n@e.md\n-- e.md --\nUse tabs.\n"

var importTooDeep = &lint.Rule{
	Name:     "import-too-deep",
	Severity: lint.Error,
	Summary:  "a file is reached only by a fifth import in a row",
	Effect:   importDropped,
	Detail: "Four hops load. Imports are followed depth first, and a file counts its hops along the first chain " +
		"that reaches it.",
	Evidence: lint.Observed,
	Bad:      "-- CLAUDE.md --\n@a.md\n" + fourHops,
	Good:     "-- CLAUDE.md --\n@a.md\n@e.md\n" + fourHops,
}

var importNotRecognised = &lint.Rule{
	Name:     "import-not-recognised",
	Severity: lint.Warning,
	Habit:    true,
	Summary:  "what looks like an @ import of an existing file is plain text",
	Effect:   "the file is not loaded",
	Detail: "The `@` must follow white space, and the path must follow the `@` and run to the next white space. So " +
		"`(@a.md)`, `\"@a.md\"`, `@a.md's` and `@import a.md` import nothing. A file that loads anyway is not " +
		"reported.",
	Evidence: lint.Observed,
	Fix: "Sets the import off with spaces, or drops the word `import`. That is unsafe where the text may only " +
		"refer to the file.",
	Bad:  "-- CLAUDE.md --\nFollow the guide (@style.md).\n-- style.md --\nUse tabs.\n",
	Good: "-- CLAUDE.md --\nFollow the guide ( @style.md ).\n-- style.md --\nUse tabs.\n",
}
