package secret

import (
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

// likelihood says how likely a name is to hold a secret.
type likelihood uint8

const (
	unlikely likelihood = iota
	possible
	certain
)

// classify rates a name by its words, mainly by the last: TOKEN_FILE names a file, and FILE_TOKEN a token.
func classify(name string) likelihood {
	parts := appendWords(make([]string, 0, 8), name)
	if len(parts) == 0 {
		return unlikely
	}
	last := parts[len(parts)-1]
	switch {
	case isMetadataWord(last), len(parts) == 1 && last == "pwd":
		return unlikely
	case isSecretWord(last):
		return certain
	case last == "key" && len(parts) > 1:
		if isIdentifierWord(parts[len(parts)-2]) {
			return unlikely
		}
		return certain
	case slices.ContainsFunc(parts, isSecretWord), slices.Contains(parts, "key") && (len(parts) > 1 || name != "key"):
		return possible
	}
	return unlikely
}

// lastWord returns the last of a name's words, or "".
func lastWord(name string) string {
	name = strings.TrimRightFunc(name, func(r rune) bool { return !ascii.IsLetter(r) })
	start := len(name)
	for start > 0 && ascii.IsLetter(name[start-1]) && !startsCamelWord(name, start) {
		start--
	}
	return strings.ToLower(name[start:])
}

func startsCamelWord(text string, at int) bool {
	return at < len(text) && ascii.IsUpper(text[at]) && ascii.IsLower(text[at-1])
}

// words splits a name or a value at non-letters and camel-case boundaries, and lowers the parts.
func words(text string) []string { return appendWords(nil, text) }

func appendWords(parts []string, text string) []string {
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && ascii.IsLetter(text[at]) {
			if at > start && startsCamelWord(text, at) {
				parts = append(parts, strings.ToLower(text[start:at]))
				start = at
			}
			at++
		}
		if at > start {
			parts = append(parts, strings.ToLower(text[start:at]))
		}
	}
	return parts
}

func isSecretWord(word string) bool {
	switch word {
	case "pass", "pwd", "pat", "auth", "authorization", "bearer", "cookie", "credential", "credentials", "jwt":
		return true
	}
	return anyof.Suffix(word,
		"token", "secret", "password", "passwd", "passphrase", "apikey", "accesskey", "secretkey", "privatekey")
}

// isMetadataWord reports whether a name with this last word describes a credential, but does not hold one.
func isMetadataWord(word string) bool {
	switch word {
	case "path", "file", "dir", "url", "uri", "endpoint", "host", "port", "helper", "command", "cmd", "refresh",
		"export", "name", "user", "username", "id", "type", "mode", "method", "provider", "scope", "scopes", "env",
		"var", "vars", "ms", "ttl", "timeout", "limit", "enabled", "required", "stdin", "error", "exception":
		return true
	}
	return false
}

// isIdentifierWord reports whether "key" after this word is an identifier, and not a credential.
func isIdentifierWord(word string) bool {
	switch word {
	case "project", "space", "issue", "team", "cache", "sort", "primary", "partition", "idempotency", "unknown",
		"duplicate", "host":
		return true
	}
	return false
}

func isPublicWord(word string) bool {
	return word == "public" || word == "publishable" || word == "anon"
}

// isSecretName is IsName for masking, where short names count too.
func isSecretName(name string) bool {
	last := lastWord(name)
	return last == "pin" || last == "salt" || last == "seed" || isShortSecretName(name) ||
		(last == "key" || isSecretWord(last)) && IsName(name)
}

// isShortSecretName recognises a name that shortens "password", as DB_PW, SSHPASS and -storepass do.
func isShortSecretName(name string) bool {
	switch last := lastWord(name); last {
	case "pw", "otp", "storepass", "keypass", "dbpass":
		return true
	default:
		return anyof.Suffix(name, "PASS", "PWD") &&
			!anyof.Suffix(name, "BYPASS", "COMPASS", "ASKPASS", "OLDPWD") && name != "PWD"
	}
}
