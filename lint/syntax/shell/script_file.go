package shell

import (
	"path"
	"strings"
)

// InterpreterOf is the program that a file's extension implies, or "".
func InterpreterOf(name string) string {
	switch path.Ext(name) {
	case ".sh", ".bash":
		return "bash"
	case ".zsh":
		return "zsh"
	case ".fish":
		return "fish"
	case ".py":
		return "python3"
	case ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts":
		return "node"
	case ".tsx":
		return "tsx"
	case ".rb":
		return "ruby"
	case ".pl":
		return "perl"
	case ".php":
		return "php"
	case ".lua":
		return "lua"
	case ".ps1":
		return "pwsh"
	}
	return ""
}

// HasScriptExtension reports whether a file's name says that it is a script.
func HasScriptExtension(name string) bool { return InterpreterOf(name) != "" }

// Shebang is the program that a script's first line names, also through env, or "".
func Shebang(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	words, found := strings.CutPrefix(first, "#!")
	if !found {
		return ""
	}
	for word := range strings.FieldsSeq(words) {
		if ProgramName(word) != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return word
		}
	}
	return ""
}
