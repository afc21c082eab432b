package secret

import (
	"strings"

	"mcplint/lint/syntax/ascii"
)

// leadingName returns the start of an argument that names its rest or the next argument: "--port", "--port=", "-p" or
// "PORT=".
func leadingName(text string) string {
	if name := assignedName(text); name != "" || !strings.HasPrefix(text, "-") {
		return name
	}
	if isFlag(text) {
		return text
	}
	return text[:min(len(text), len("-p"))]
}

// assignedName is the "NAME=" or "Name:" with which a text starts, if it does.
func assignedName(text string) string {
	end := strings.IndexAny(text, "=:")
	if end <= 0 || !ascii.IsName(text[:end], "_-.") || hasRandomPart(text[:end]) {
		return ""
	}
	// What ends in "=" may be base64, and a colon also occurs in an image, a login and a URL.
	padded := text[end] == '=' && ascii.Only(text[end:], "=") && text[0] != '-' && !isUpperSnake(text[:end])
	isHeader := end+1 == len(text) || text[end+1] == ' ' || IsName(text[:end])
	if padded || text[end] == ':' && !isHeader {
		return ""
	}
	return text[:end+1]
}

// isFlag tells "--port", "-jar" and "-NoProfile" from a letter with its value, as in "-pSECRET".
func isFlag(text string) bool {
	name, found := strings.CutPrefix(text, "-")
	if !found || hasRandomPart(name) || name != "" && !ascii.IsName(name, "_-.") {
		return false
	}
	return len(name) <= len("jar") || name[0] == '-' || ascii.IsUpper(name[0]) || isCommonWord(name)
}
