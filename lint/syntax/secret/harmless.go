package secret

import (
	"path"
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// isHarmless recognises the values in a place that plainly open nothing. An ordinary word is not among them,
// since it may be a password.
func isHarmless(place Context, name, text string) bool {
	if hasScrambled(text) {
		return false
	}
	if isSwitch(text) || isCommonWord(strings.ToLower(text)) || isMeasure(text) {
		return true
	}
	switch place {
	case Argument:
		isModule := name == "-m" && ascii.Only(text, ascii.Kebab+"._")
		if name == programKey || isModule || isVariableName(text) || isPackage(text) {
			return true
		}
	case Variable:
		if isClaudesOwn(name) || (name == "name" || name == "key") && isVariableName(text) {
			return true
		}
	}
	return isFileName(text) || namesAChoice(name) && ascii.IsName(text, "_-./:,;+=* ")
}

// isClaudesOwn recognises a variable that Claude Code documents as a switch, a number, a model or the like.
func isClaudesOwn(name string) bool {
	known := schema.FindEnvVar(name)
	mayHoldSecret := []schema.EnvKind{0, schema.EnvSecret, schema.EnvJSON, schema.EnvCommand, schema.EnvURL}
	return known != nil && !slices.Contains(mayHoldSecret, known.Kind)
}

// namesAChoice recognises a name whose value is one of a few that anybody knows.
func namesAChoice(name string) bool {
	switch lastWord(name) {
	case "env", "level", "mode", "region", "profile", "host", "port", "model", "transport", "format", "type", "lang",
		"tz", "encoding", "version", "accept", "agent", "provider", "protocol", "exporter", "browser", "timeout", "ms",
		"ttl", "limit", "size", "tokens", "tools", "toolsets", "features":
		return true
	}
	return false
}

func isCommonWord(word string) bool {
	switch word {
	case "run", "exec", "serve", "server", "start", "mcp", "stdio", "http", "sse", "dlx", "tool", "compose", "install",
		"node", "npx", "uv", "uvx", "python", "python3", "tsx", "bash", "sh", "docker", "/c", "localhost",
		"production", "development", "debug", "info", "warn", "warning", "error", "auto", "all", "default", "latest",
		"json", "utf-8", "utf8", "transport", "port", "config", "verbose":
		return true
	}
	return false
}

// isMeasure recognises a small number, a version, an address or a duration.
func isMeasure(text string) bool {
	number := strings.TrimPrefix(strings.TrimRight(text, "smhdkKMGB"), "v")
	return number != "" && ascii.Only(number, ascii.Digits+".:-") && len(text)-len(number) <= len("ms") &&
		!hasRun(number, hasLongNumber)
}

func isVariableName(text string) bool {
	return isUpperSnake(text) && strings.Contains(text, "_") && !hasScrambled(text)
}

// isLogin recognises user:password@host, but not a package or an image with its version.
func isLogin(text string) bool {
	user, rest, _ := strings.Cut(text, ":")
	at := strings.LastIndexByte(rest, '@')
	isName := user == "npm" || user == "jsr" || strings.Contains(rest, "@sha256:")
	return at > 0 && ascii.IsName(user, "_-.") && !isName
}

// isPackage recognises the name of a package or an image, with its version.
func isPackage(text string) bool {
	name, version, _ := strings.Cut(strings.TrimPrefix(text, "@"), "@")
	if !ascii.Only(text, ascii.Kebab+"@/._:=^~[]") {
		return false
	}
	return strings.Contains(name, "/") || version == "latest" || isMeasure(version) ||
		anyof.Substring(name, "mcp", "server")
}

func isFileName(text string) bool {
	switch strings.ToLower(path.Ext(text)) {
	case ".js", ".mjs", ".cjs", ".ts", ".py", ".sh", ".ps1", ".cmd", ".exe", ".jar", ".dll", ".rb", ".php", ".go",
		".json", ".yaml", ".yml", ".toml", ".md", ".txt", ".db", ".sqlite", ".log", ".env", ".pem":
		return ascii.IsName(text, `_-./\@`)
	}
	return false
}

// isPlainPath recognises a path, or a list of them, that says so by its start. Dots stand in for a variable.
func isPlainPath(text string) bool {
	rest := strings.TrimLeft(text, ".:;")
	isRooted := anyof.Prefix(rest, "/", `\`, "~/", `~\`) || len(text) > 1 && anyof.Prefix(text[1:], `:\`, ":/")
	isOdd := strings.ContainsAny(text, "+=!#$%^&*?|<>") || anyof.Substring(text, " -", "://")
	return isRooted && !isOdd
}

// hasRun reports whether one of a text's runs of letters and digits passes the test.
func hasRun(text string, test func(run string) bool) bool {
	for run := range strings.FieldsFuncSeq(text, isPunctuation) {
		if test(run) {
			return true
		}
	}
	return false
}

// hasScrambled reports whether a text holds a run that no name would.
func hasScrambled(text string) bool { return hasRun(text, isScrambled) }

func isScrambled(run string) bool {
	const shortest, shortestHash = 6, 12
	if len(run) < shortest {
		return false
	}
	changes := transitions(run)
	changesOften := changes >= 3 && changes*3 >= len(run)
	isHash := len(run) >= shortestHash && ascii.Only(run, ascii.Hex)
	isLongAndMixed := len(run) >= randomLength && strings.ContainsAny(run, ascii.Digits) && changes*6 >= len(run)
	return changesOften || isHash || isLongAndMixed
}

// isMixed reports whether digits and letters, or the cases, change more than once within a run.
func isMixed(text string) bool {
	return hasRun(text, func(run string) bool { return transitions(run) > 1 && strings.ContainsAny(run, ascii.Digits) })
}

func hasLongNumber(text string) bool {
	return len(text) > len("65535") && ascii.Only(text, ascii.Digits)
}

// transitions counts where a digit meets a letter, or a capital follows a small letter.
func transitions(word string) (count int) {
	for i := 1; i < len(word); i++ {
		before, c := word[i-1], word[i]
		meets := ascii.IsDigit(c) && ascii.IsLetter(before) || ascii.IsLetter(c) && ascii.IsDigit(before)
		if meets || ascii.IsUpper(c) && ascii.IsLower(before) {
			count++
		}
	}
	return count
}

func isPunctuation(r rune) bool { return !ascii.IsAlphanumeric(r) }
