package plugins

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/rules/shape"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

const (
	entryFails    = "the plugin cannot be installed from this marketplace"
	validateFails = "the plugin loads, but `claude plugin validate` fails"
)

// declaration is a manifest or a marketplace's entry, in the file of its pass.
type declaration struct {
	pass *lint.Pass
	*claude.Plugin
	node *doc.Node
	// dir is the plugin's folder, or "" if that is out of sight.
	dir string
	// taken holds the names of a marketplace's entries, which no fix may give again.
	taken map[string]bool
}

func (d *declaration) isEntry() bool { return d.pass.File.Kind == discover.Marketplace }

// isDeadHooks reports whether the key is an entry's hooks in a form that never works there.
func (d *declaration) isDeadHooks(key string) bool {
	return key == "hooks" && d.isEntry() && d.node.Get(key).Is(schema.String|schema.Array)
}

func (d *declaration) check() {
	paths := map[*doc.Node]claude.PluginPath{}
	for _, path := range claude.PluginPaths(d.node) {
		paths[path.Node] = path
		if !d.isDeadHooks(path.Component) {
			d.checkPath(path)
		}
	}
	for _, defect := range d.Defects {
		switch path, isPath := paths[defect.Node]; {
		case d.isDeadHooks(defect.Key):
		case isPath && defect.Need != "":
			d.mendForm(reportDefect(d.pass, pathForm, defect), path)
		case defect.Key == "lspServers":
			reportLanguageServer(d.pass, defect)
		case defect.Key == "source" && defect.Node != d.node:
			d.reportSource(defect)
		default:
			d.mend(reportDefect(d.pass, d.ruleFor(defect), defect), defect)
		}
	}
	checkPrograms(d.pass, d.Plugin)
}

func (d *declaration) ruleFor(defect claude.Defect) *lint.Rule {
	field := schema.Find(schema.Manifest.Fields, defect.Key)
	switch {
	case defect.Key == "userConfig":
		return userConfig
	case d.isEntry() && defect.Loss == schema.LosesEntry:
		return entryInvalid
	case defect.Key == "name":
		return badName
	case defect.Loss < schema.LosesEntry || field != nil && field.BadType == schema.LosesKey:
		return metadataType
	}
	return fieldType
}

// reportDefect words a defect and its cost. It returns nil for one that is no mistake.
func reportDefect(p *lint.Pass, rule *lint.Rule, defect claude.Defect) *lint.Finding {
	fatal := defect.Loss >= schema.LosesEntry
	if !fatal && !isWorthReporting(defect) {
		return nil
	}
	finding := describe(p, rule, defect)
	switch {
	case defect.Loss == schema.LosesEntry:
		finding.As(lint.Error).Costs(entryFails)
	case fatal && p.File.Kind == discover.LSP:
		finding.Costs(serversFail)
	case fatal:
		finding.As(lint.Error).DropsFile()
	case defect.Kind == claude.TooNew:
		finding.Costs("the plugin loads, but that release cannot act on the key")
	case defect.Kind == claude.MisspeltKey && schema.IsInertPluginKey(defect.Field.Name):
		finding.As(lint.Info)
	case defect.Kind != claude.MisspeltKey && defect.Loss == schema.LosesSilently:
		finding.As(lint.Warning).Costs("Claude Code ignores the value")
	}
	return finding
}

// isWorthReporting leaves out other programs' keys, also those that are close to one of Claude's by chance.
func isWorthReporting(defect claude.Defect) bool {
	if defect.Kind != claude.MisspeltKey {
		return defect.Kind != claude.UnknownKey && defect.Kind != claude.DeprecatedKey &&
			(defect.Kind != claude.TooNew || defect.Key == "lspServers")
	}
	switch node, meant := defect.Node, defect.Field; {
	case near.Same(node.Key, meant.Name):
		return true
	case meant.Name == "types", meant.Deprecated: // "type" and "theme" are common words
		return false
	case meant.Role != 0 && node.Is(schema.String) && !strings.ContainsAny(node.Text, "./"): // no path
		return false
	default:
		return meant.Type == 0 || node.Is(meant.Type)
	}
}

func describe(p *lint.Pass, rule *lint.Rule, defect claude.Defect) *lint.Finding {
	switch node := defect.Node; {
	case defect.Need == "":
		return shape.Report(p, rule, defect.Fault)
	case defect.InKey:
		return p.Report(rule, node.KeySpan, "the key %s must %s", doc.Quote(node.Key), defect.Need)
	case node.Is(schema.String):
		return p.Report(rule, node.Span, "%s %s must %s", shape.Name(node), doc.Quote(node.Text), defect.Need)
	default:
		return p.Report(rule, node.Head(), "%s must %s", shape.Name(node), defect.Need)
	}
}

// mend offers the fixes that go beyond a value's shape.
func (d *declaration) mend(finding *lint.Finding, defect claude.Defect) {
	if finding == nil || defect.Kind == claude.MisspeltKey {
		return
	}
	node, file := defect.Node, d.pass.File.Source
	switch {
	case defect.Key == "name":
		d.mendName(finding, defect)
	case defect.Kind != claude.WrongType && defect.Need == "":
	case defect.Kind == claude.WrongType && !node.Is(schema.Null|schema.String) && (defect.Field.Role != 0 || defect.Key == "dependencies"):
		// Quotes or brackets would give it the right type, but not make a path or a dependency of it.
		finding.WithFix(nil)
	case node == d.node.Get("author"):
		mendPerson(finding, node)
	case node == d.node.Get("repository") && isOnlyURL(node):
		finding.SafeFix("keep only the URL", doc.Replace(file, node, doc.Extract(file, node.Get("url"))))
	case node == d.node.Get("homepage") && node.Is(schema.String) && node.Text == "":
		finding.SafeFix("remove it", doc.Remove(file, node))
	case node == d.node.Get("version") && node.Is(schema.Number):
		finding.SafeFix("write "+doc.String(node.Text), doc.Replace(file, node, doc.String(node.Text)))
	}
}

// isOnlyURL reports whether npm's form of a repository says no more than its URL does.
func isOnlyURL(repository *doc.Node) bool {
	saysMore := func(member *doc.Node) bool { return member.Key != "url" && member.Key != "type" }
	return repository.Get("url").Is(schema.String) && !slices.ContainsFunc(repository.Children, saysMore)
}

// mendPerson turns the name of an author or an owner into an object.
func mendPerson(finding *lint.Finding, node *doc.Node) {
	if node.Str() == "" {
		return
	}
	edits := doc.Wrap(node, `{"name": `, "}")
	if name, rest, found := strings.Cut(node.Text, " <"); found && strings.HasSuffix(rest, ">") && name != "" {
		person := `{"name": ` + doc.String(name) + `, "email": ` + doc.String(strings.TrimSuffix(rest, ">")) + "}"
		edits = []source.Edit{{Span: node.Span, Text: person}}
	}
	finding.SafeFix(`write {"name": ...}`, edits...)
}
