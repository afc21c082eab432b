package hooks

import (
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/command"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

const httpHandler = withHandler +
	`{"type": "http", "url": "https://example.com/hook", "headers": {"Authorization": "Bearer $TOKEN"}`

var headerVariable = &lint.Rule{
	Name:     "hook-header-variable",
	Severity: lint.Error,
	Summary:  "an http hook uses a variable that is not expanded",
	Effect:   "Claude Code sends the header with nothing in the variable's place",
	Detail:   "A header gets only the variables that `allowedEnvVars` lists, and `url` gets none.",
	Evidence: lint.Observed,
	Fix:      "Adds the variables to `allowedEnvVars`. That is unsafe, because their values then leave the machine.",
	Bad:      httpHandler + endCommand,
	Good:     httpHandler + `, "allowedEnvVars": ["TOKEN"]` + endCommand,
}

func checkURL(p *lint.Pass, url *doc.Node) {
	if refs := command.EnvironmentVariables(url.Str()); len(refs) > 0 {
		p.Report(headerVariable, doc.Inside(p.File.Source, url, refs[0].Span), "the variable %s is not expanded in url",
			refs[0].Name).
			Costs("Claude Code posts to the address as it is written")
	}
}

func checkHeaders(p *lint.Pass, handler *claude.Handler) {
	file, list := p.File.Source, handler.Field("allowedEnvVars")
	listed := map[string]bool{}
	for _, name := range list.Strings() {
		listed[name.Text] = true
	}
	var names []string
	var first source.Span
	for header := range handler.Field("headers").Members() {
		for _, ref := range command.EnvironmentVariables(header.Str()) {
			if listed[ref.Name] || ref.HasDefault() {
				continue
			}
			if names == nil {
				first = doc.Inside(file, header, ref.Span)
			}
			names = append(names, doc.String(ref.Name))
			listed[ref.Name] = true
		}
	}
	if len(names) > 0 {
		p.Report(headerVariable, first, "allowedEnvVars does not list %s", strings.Join(names, ", ")).
			UnsafeFix("add to allowedEnvVars", extendList(file, handler.Node, "allowedEnvVars", names)...)
	}
}

func extendList(file *source.File, object *doc.Node, key string, items []string) []source.Edit {
	list, b := object.Get(key), valueBuilder{file}
	switch {
	case list == nil:
		return []source.Edit{doc.Append(file, object, key, b.list(items...))}
	case len(list.Children) == 0:
		return b.replace(list, b.list(items...))
	}
	return sliceutil.Map(items, func(item string) source.Edit { return doc.Append(file, list, "", item) })
}
