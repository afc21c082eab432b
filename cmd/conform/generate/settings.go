package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

var settingsScopes = []schema.Scope{schema.Project, schema.Local, schema.User}

func settingsPath(scope schema.Scope) string {
	switch scope {
	case schema.Local:
		return "project/.claude/settings.local.json"
	case schema.Managed:
		return input.ManagedFolder + "/" + schema.ManagedSettingsFileName
	case schema.User:
		return "home/.claude/settings.json"
	}
	return "project/.claude/settings.json"
}

// inSettings makes an input of one settings file, which must load and keep the values at those pointers.
func inSettings(in input.Input, scope schema.Scope, content any, pointers ...string) input.Input {
	in = in.File(settingsPath(scope), content).With(input.Share, input.SharesByTurns).
		With(input.Needs, input.SettingsLoad.Fact(scope.String()))
	for _, pointer := range pointers {
		if pointer != "" {
			in = in.With(input.Needs, input.ValueKept.Fact(scope.String(), pointer))
		}
	}
	return in
}

// withValidKey adds a key that always loads. Without it, a file that has lost its only key cannot be told from one
// that is dropped.
func withValidKey(settings any) any { return input.Merge(object{"language": "english"}, settings) }

// shownAt returns the pointer at which a session shows a kept value, or "" if its answer cannot show that.
func shownAt(pointer string) string {
	for _, opaque := range []string{
		// Claude Code rewrites these,
		"/hooks", "/additionalMarketplaces", "/sandbox/filesystem/allow", "/sandbox/filesystem/ask",
		"/sandbox/filesystem/deny",
		"/sandbox/network/allow", "/sandbox/network/ask", "/sandbox/network/deny",
		// puts a default in place of a bad value of these,
		"/sandbox/limits", "/sandbox/network/covers", "/spinnerTipsOverride/tips",
		// and checks these only when it uses them.
		"/footerLinksRegexes/0", "/sshHostCommands",
	} {
		if strings.HasPrefix(pointer+"/", opaque+"/") {
			return ""
		}
	}
	return pointer
}

func settingsKeys(r *rand.Rand) (inputs []input.Input) {
	for _, m := range mutations(r, &schema.Settings, isHooks) {
		scopes := slices.DeleteFunc(slices.Clone(settingsScopes), func(scope schema.Scope) bool {
			return m.scopes&scope == 0
		})
		// Elsewhere a key is still validated, but whether it is kept says nothing.
		if len(scopes) == 0 || r.IntN(10) == 0 {
			scopes, m.kept, m.valid = settingsScopes, "", false
		}
		m.kept = shownAt(m.kept)
		document := withValidKey(m.document)
		scope := pick(r, scopes...)
		inputs = append(inputs, inSettings(m.start(scope.String()+" settings"), scope, document, m.kept))
	}
	for _, field := range schema.FindSetting("permissions").Fields {
		in := input.New("project settings with permissions.%s at the top", field.Name)
		if schema.FindSetting(field.Name) == nil {
			inputs = append(inputs, inSettings(in, schema.Project, object{field.Name: sample(&field)},
				"/permissions/"+field.Name))
		}
	}
	return inputs
}

// jsonForms writes each kind of JSON file in the ways that lenient parsers take.
func jsonForms(*rand.Rand) (inputs []input.Input) {
	for _, form := range []struct{ name, text, encoding string }{
		{"plain", "{BODY}", ""}, {"a BOM", "{BODY}", "bom"}, {"CRLF", "{\nBODY\n}", "crlf"},
		{"UTF-16", "{BODY}", "utf16"},
		{"a line comment", "{\n// note\nBODY}", ""}, {"a block comment", "/* note */ {BODY}", ""},
		{"a trailing comma", "{BODY,}", ""},
		{"text after the root", "{BODY}}", ""}, {"a list as the root", "[{BODY}]", ""},
		{"no closing brace", "{BODY", ""},
		{"a comment key", `{"//": "a, ]", BODY}`, ""}, {"a key twice", "{BODY, BODY}", ""},
		{"a lone backslash", `{"_": "C:\dir", BODY}`, ""},
		{"single quotes", `{'_': 1, BODY}`, ""}, {"a tab in a string", "{\"_\": \"a\tb\", BODY}", ""},
		{"a lone surrogate", `{"_": "\ud800", BODY}`, ""},
	} {
		text := func(body string) string { return strings.ReplaceAll(form.text, "BODY", body) }
		start := func(path string) input.Input {
			in := input.New("%s with %s", path, form.name)
			if form.encoding != "" {
				in = in.With(input.Encode, path+" "+form.encoding)
			}
			return in
		}
		inputs = append(inputs,
			inSettings(start(settingsPath(schema.Project)), schema.Project, text(`"language": "english"`)),
			needServer(start(serversPath), id).File(serversPath, text(`"mcpServers": {"`+id+`": {"command": "true"}}`)),
			inPlugin(start(manifestPath), text(`"name": "`+id+`"`)))
	}
	return inputs
}
