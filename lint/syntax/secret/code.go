package secret

import (
	"encoding/base64"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

// Before users agree to run something, code matters more than secrets: a repository must not be able
// to dress a command up as a credential. So the functions here hide only what cannot say what runs.

// syntaxBytes part the words and the commands of a shell, and of most other languages.
const syntaxBytes = " \t\r\n;|&$`()<>'\"\\{}"

// CommandLine masks a program and its arguments.
func CommandLine(words []string) []string {
	shown := slices.Clone(words)
	line := commandLine{evaluates: evaluates(words)}
	for i, word := range words {
		flag := ""
		if i > 0 && isFlag(words[i-1]) {
			flag = words[i-1]
		}
		shown[i] = line.mask(word, union(Find(word), judge(Argument, flag, word).certain))
	}
	return shown
}

// Code masks a text that a shell runs.
func Code(text string) string { return CommandLine([]string{"sh", text})[1] }

// CodeVariable masks the value of a variable that the words of some command lines run with.
func CodeVariable(name, value string, words []string) string {
	if LoadsCode(name) {
		return Code(value)
	}
	// Code can run a variable that it names, or any if it goes through them all.
	mayRun := func(word string) bool {
		return word != name &&
			anyof.Substring(word, name, "eval", "${!", "$(env", "env |", "printenv", "environ", "process.env")
	}
	isFunction := strings.HasPrefix(value, "() ")
	line := commandLine{evaluates: isFunction || slices.ContainsFunc(words, mayRun), operand: name}
	// Of an address, where it leads stays visible.
	isAddress := (hasScheme(value) || isLogin(value)) && !strings.ContainsAny(value, syntaxBytes)
	isData := !line.evaluates && (isSecretName(name) || strings.HasSuffix(name, "HEADERS"))
	if isAddress || isData {
		return Value(Variable, name, value)
	}
	return line.mask(value, union((&scanner{text: value}).scanUnder(name), judge(Variable, name, value).certain))
}

// commandLine follows the words of a command, also within an argument that is code.
type commandLine struct {
	// evaluates means that there is inline code, which could run any other word.
	evaluates bool
	// operand is the last word that is no flag, and flag the one after it.
	operand, flag string
}

func (c *commandLine) mask(text string, secrets []source.Span) string {
	var hidden []source.Span
	isSyntax := func(b byte) bool { return strings.IndexByte(syntaxBytes, b) >= 0 }
	for _, word := range split(text, source.Span{End: len(text)}, isSyntax) {
		for _, found := range Touching(secrets, word) {
			piece := source.Span{Start: max(found.Start, word.Start), End: min(found.End, word.End)}
			before := text[word.Start:piece.Start]
			namesCode := c.expectsCode() && (before == "" || strings.HasSuffix(before, ":-"))
			isData := piece == found && !c.evaluates && !isCodeLike(piece.In(text))
			if !namesCode && (isData || isOpaque(piece.In(text))) {
				hidden = append(hidden, piece)
			}
		}
		if word := word.In(text); strings.HasPrefix(word, "-") || strings.EqualFold(word, "/c") {
			c.flag = word
		} else if !strings.Contains(word, "=") {
			c.operand, c.flag = word, ""
		}
	}
	return hide(text, hidden)
}

// expectsCode reports whether the next word may be a program, a package or a script.
func (c *commandLine) expectsCode() bool {
	switch c.flag {
	case "--package", "--from", "--with", "--require", "--import", "--entrypoint", "-m", "-r":
		return true
	}
	return c.operand == "" || isLauncher(c.operand)
}

func isLauncher(word string) bool {
	name := strings.TrimSuffix(strings.ToLower(path.Base(word)), ".exe")
	switch strings.TrimRight(name, ascii.Digits+".") {
	case "sh", "bash", "zsh", "dash", "fish", "cmd", "powershell", "pwsh", "node", "deno", "bun", "python", "ruby",
		"perl", "php", "java", "env", "sudo", "xargs", "eval", "exec", "source", "npx", "bunx", "pnpx", "uvx", "pipx",
		"dlx", "run", "x", "install", "add":
		return true
	}
	return false
}

// evaluates recognises inline code that reads variables, arguments or another command's output.
func evaluates(words []string) bool {
	var line commandLine
	return slices.ContainsFunc(words, func(word string) bool {
		isInline := line.expectsCode() || strings.ContainsAny(word, " \n")
		line.mask(word, nil)
		return isInline && strings.ContainsAny(word, "$`(|%")
	})
}

// isOpaque recognises a word that says nothing to a reader, and that no program would be called.
func isOpaque(word string) bool {
	const long = 10
	hasCapitalsAndDigits := isMixed(word) && word != strings.ToLower(word)
	isLongRun := len(word) >= long && !isProse(word)
	return (hasScrambled(word) || hasCapitalsAndDigits || isLongRun || hasLongNumber(word)) && !isCodeLike(word)
}

func isCodeLike(word string) bool {
	return isFileName(word) || anyof.Prefix(word, "./", "../", "~/", "@") || isPath(word) || encodesCommand(word)
}

// encodesCommand recognises base64 or hex that stands for a line of text.
func encodesCommand(word string) bool {
	decoded, err := hex.DecodeString(word)
	if err != nil {
		decoded, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(word, "="))
	}
	isBinary := func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\t' }
	return err == nil && strings.ContainsAny(string(decoded), " (") && !strings.ContainsFunc(string(decoded), isBinary)
}

// LoadsCode recognises a variable by which a shell, a loader or a runtime finds more to run.
func LoadsCode(name string) bool {
	return anyof.Suffix(strings.ToUpper(name), "PATH", "_ENV", "PRELOAD", "LIBRARIES", "OPTIONS", "OPTS", "OPT",
		"COMMAND", "CMD", "STARTUP", "HOME", "DIR", "FILE", "CONFIG", "SHELL", "EDITOR", "PAGER", "ASKPASS", "PROCESS",
		"HELPER") || name == "ENV"
}
