package review

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// maxNamedFolders bounds the places in which the words of one script are sought.
const maxNamedFolders = 20

// mentionedFiles lists the files, on either side, that a script mentions. Scripts build paths in too many ways to
// follow, so it tries each word against the script's folder, its parent, the root, and any folder that another word
// names.
func (r *reviewer) mentionedFiles(script, root, text string) (files []string) {
	dir, words := filepath.Dir(script), pathWords(text)
	folders := slices.Compact([]string{dir, filepath.Dir(dir), root})
	for i := 0; i < min(len(folders), maxNamedFolders); i++ {
		for _, word := range words {
			switch path, isDir := r.find(folders[i], word); {
			case path == "", slices.Contains(folders, path), slices.Contains(files, path):
			case isDir:
				folders = append(folders, path)
			case r.mayBeUsedBy(dir, path):
				files = append(files, path)
			}
		}
	}
	return files
}

// mayBeUsedBy accepts scripts anywhere, but data files only near the script, since a guard also mentions the files that
// it protects.
func (r *reviewer) mayBeUsedBy(scriptDir, path string) bool {
	isNear := source.Within(scriptDir, path) || strings.Contains(filepath.ToSlash(path), "/"+schema.ClaudeFolder+"/")
	isData := filepath.Base(path)[0] != '.' && filepath.Ext(path) != ".md" && r.after.File(path) == nil
	return shell.HasScriptExtension(path) || isNear && isData
}

// find resolves a relative path in the folder listings of both sides. It returns "" if neither has it.
func (r *reviewer) find(dir, relative string) (path string, isDir bool) {
	for name := range strings.SplitSeq(relative, "/") {
		exists := name == "" || name == "." || name == ".."
		isDir = exists
		if !exists {
			isDir, exists = r.listing(dir)[name]
		}
		if !exists {
			return "", false
		}
		dir = filepath.Join(dir, name)
	}
	return dir, isDir
}

// pathWords lists the words of a script that could be relative paths, and the files that its imports could refer to.
func pathWords(text string) (words []string) {
	isSeparator := func(r rune) bool { return r <= '~' && !ascii.IsWord(r) && !strings.ContainsRune("./-$", r) }
	for line := range strings.Lines(text) {
		if isComment(line) || isSentence(line) {
			continue
		}
		imports := anyof.Substring(line, "import", "require", "from ")
		for word := range strings.FieldsFuncSeq(line, isSeparator) {
			if at := strings.LastIndexByte(word, '$'); at >= 0 {
				_, word, _ = strings.Cut(word[at:], "/")
			}
			words = append(words, word)
			if imports {
				words = append(words, moduleFiles(word)...)
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// isSentence recognises a message or a line of a docstring, which may name a script without running it.
func isSentence(line string) bool {
	const minWords = 7
	isCode := func(word string) bool { return !ascii.Only(word, ascii.Lower+ascii.Upper) }
	return len(slices.DeleteFunc(strings.Fields(line), isCode)) >= minWords
}

func moduleFiles(module string) []string {
	python, script := strings.ReplaceAll(module, ".", "/"), strings.TrimSuffix(module, ".js")
	files := []string{python, python + ".py", python + "/__init__.py"}
	for _, ending := range [...]string{".js", ".mjs", ".cjs", ".ts", ".rb", "/index.js", "/index.ts"} {
		files = append(files, script+ending)
	}
	return files
}
