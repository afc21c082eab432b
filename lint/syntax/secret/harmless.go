package secret

import (
	"path"
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// isHarmless recognises the values in a Place that are plainly not credentials. An ordinary word is not among them,
// since it may be a password.
func isHarmless(place Place, name, text string) bool {
	if hasRandomPart(text) {
		return false
	}
	if isSwitch(text) || isCommonWord(strings.ToLower(text)) || isNumeric(text) {
		return true
	}
	switch place {
	case Argument:
		isModule := name == "-m" && ascii.Only(text, ascii.Kebab+"._")
		if name == programKey || isModule || isVariableName(text) || isPackage(text) {
			return true
		}
	case Variable:
		if isHarmlessClaudeVariable(name) || (name == "name" || name == "key") && isVariableName(text) {
			return true
		}
	}
	return isFileName(text) || isEnumName(name) && ascii.IsName(text, "_-./:,;+=* ")
}

// isHarmlessClaudeVariable recognises a variable that Claude Code documents as a switch, a number, a model or the like.
func isHarmlessClaudeVariable(name string) bool {
	known := schema.FindEnvVar(name)
	mayHoldSecret := []schema.EnvKind{0, schema.EnvSecret, schema.EnvJSON, schema.EnvCommand, schema.EnvURL}
	return known != nil && !slices.Contains(mayHoldSecret, known.Kind)
}

// isEnumName recognises the name of a setting with a few well-known values, such as LOG_LEVEL.
func isEnumName(name string) bool {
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

// isNumeric recognises a small number, a version, an address or a duration.
func isNumeric(text string) bool {
	number := strings.TrimPrefix(strings.TrimRight(text, "smhdkKMGB"), "v")
	return number != "" && ascii.Only(number, ascii.Digits+".:-") && len(text)-len(number) <= len("ms") &&
		!hasRun(number, hasLongNumber)
}

func isVariableName(text string) bool {
	return isUpperSnake(text) && strings.Contains(text, "_") && !hasRandomPart(text)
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
	return strings.Contains(name, "/") || version == "latest" || isNumeric(version) ||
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

// isPlainPath recognises an absolute path, a path under a variable, or a list of those. Dots stand in for a variable.
func isPlainPath(text string) bool {
	rest := strings.TrimLeft(text, ".:;")
	isRooted := anyof.Prefix(rest, "/", `\`, "~/", `~\`) || len(text) > 1 && anyof.Prefix(text[1:], `:\`, ":/")
	hasOtherSyntax := strings.ContainsAny(text, "+=!#$%^&*?|<>") || anyof.Substring(text, " -", "://")
	return isRooted && !hasOtherSyntax
}
