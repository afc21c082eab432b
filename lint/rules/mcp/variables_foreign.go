package mcp

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

// translation is Claude Code's form of a variable, or "" if it has none.
type translation struct {
	text string
	safe bool
}

func (e *entry) checkForeign(node *doc.Node, uses []variable.Reference) {
	foreign := slices.DeleteFunc(slices.Clone(uses), func(use variable.Reference) bool { return !e.isForeign(use) })
	for i, use := range foreign {
		if use.Form == variable.Nested { // the report and the fix take in the outer brace
			next := len(node.Text)
			if i+1 < len(foreign) {
				next = foreign[i+1].Span.Start
			}
			foreign[i].Span.End += strings.IndexByte(node.Text[use.Span.End:next], '}') + 1
		}
	}
	if finding := e.reportTranslated(variableForeign, node, foreign); finding != nil && foreign[0].Form == variable.Nested {
		finding.Costs(`the inner variable stays literal text, and a stray "}" follows the outer one's value`)
	}
}

func (e *entry) isForeign(use variable.Reference) bool {
	switch use.Form {
	case variable.Nested: // a plugin's own variables are filled in beforehand
		inner := variable.Scan(use.Default + "}")
		return e.server.Scope != schema.Plugin || len(inner) == 0 || !isClaudes(inner[0])
	case variable.Braced:
		return !use.HasDefault() && e.editorVariable(use.Name) != translation{}
	default:
		return use.Form == variable.Prefixed || use.Form == variable.Operator
	}
}

func (e *entry) checkUnbraced(node *doc.Node, uses []variable.Reference) {
	unbraced := slices.DeleteFunc(slices.Clone(uses), func(use variable.Reference) bool {
		return !slices.Contains([]variable.Form{variable.Bare, variable.Percent, variable.Template, variable.Substitution}, use.Form)
	})
	finding := e.reportTranslated(variableUnbraced, node, unbraced)
	switch {
	case finding == nil:
	case e.program.runs(node):
		finding.As(lint.Error).Costs("the file is not found, so the server does not start")
	case node == e.ownEnv["PATH"]:
		finding.As(lint.Error).Costs("the server loses its PATH, so programs are not found")
	}
}

// reportTranslated reports the first of a value's variables, with a fix for all of them.
func (e *entry) reportTranslated(rule *lint.Rule, node *doc.Node, uses []variable.Reference) *lint.Finding {
	if len(uses) == 0 {
		return nil
	}
	finding := e.reportUse(rule, node, uses[0], "Claude Code does not expand %s")
	edits, safe := make([]source.Edit, len(uses)), true
	for i, use := range uses {
		into := e.translate(node, use)
		if into.text == "" || strings.ContainsAny(into.text, `"\`) {
			return finding
		}
		edits[i], safe = source.Edit{Span: use.Span, Text: into.text}, safe && into.safe
	}
	return finding.EditFix("write "+edits[0].Text, safe, doc.Rewrite(e.File.Source, node, edits...)...)
}

func (e *entry) translate(node *doc.Node, use variable.Reference) translation {
	switch use.Form {
	case variable.Prefixed:
		if use.Modifier == "env" || use.Modifier == "localEnv" {
			return e.braced(use.Name, true)
		}
		return e.braced(variable.NameFor(use.Name), false)
	case variable.Operator:
		return e.translateOperator(use)
	case variable.Substitution:
		if use.Name == "pwd" {
			return translation{"${PWD}", false}
		}
		return translation{}
	case variable.Bare:
		if strings.HasPrefix(node.Text[use.Span.End:], ":") && strings.EqualFold(use.Name, "env") {
			return translation{} // PowerShell's $env:NAME
		}
	default:
	}
	if known := e.editorVariable(use.Name); known.text != "" {
		return known
	}
	return e.braced(use.Name, use.Form == variable.Bare || use.Form == variable.Percent)
}

func (e *entry) translateOperator(use variable.Reference) translation {
	switch strings.TrimPrefix(use.Modifier, ":") {
	case "?":
		return e.braced(use.Name, false)
	case "+":
		return translation{}
	}
	// ${my-key} may just as well be a name with a dash.
	return translation{"${" + use.Name + ":-" + use.Default + "}", use.Modifier != "-"}
}

// braced writes a variable so that it exists for this server, if it can.
func (e *entry) braced(name string, safe bool) translation {
	switch {
	case !variable.IsName(name):
		return translation{}
	case e.server.Scope == schema.Plugin || !isClaudes(variable.Reference{Name: name}):
		return translation{"${" + name + "}", safe}
	case name == schema.ProjectDirVariable:
		return translation{"${" + name + ":-.}", safe}
	}
	return translation{}
}

// editorVariable translates the variables that VS Code, Cursor and MCP Bundles define.
func (e *entry) editorVariable(name string) translation {
	switch name {
	case "workspaceFolder", "workspaceRoot":
		return e.braced(schema.ProjectDirVariable, false)
	case "userHome":
		return translation{e.homeVariable(), true}
	case "pathSeparator":
		return translation{"/", true}
	case "__dirname":
		if e.server.Scope == schema.Plugin {
			return translation{pluginRoot, false}
		}
		return e.braced(schema.ProjectDirVariable, false)
	}
	return translation{}
}
