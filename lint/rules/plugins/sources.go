package plugins

import (
	"path"
	"path/filepath"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

var sourceForm = &lint.Rule{
	Name:     "marketplace-source-form",
	Severity: lint.Error,
	Summary:  "a marketplace entry's source has a form that Claude Code refuses",
	Effect:   claude.PluginNotInstalled,
	Detail: "A string is `.`, starts with `./`, or is a bare name below `metadata.pluginRoot`; it holds no `..` " +
		"and is no URL. An object's key `source` is `github`, `url`, `git-subdir`, `npm`, `archive` or `command`, " +
		"and a `sha` has all 40 digits.",
	Evidence: lint.Observed,
	Fix:      "Adds `./`, turns a URL into an object, and renames `type` to `source`.",
	Bad:      entriesStart + `{"name": "notes", "source": "notes"}` + entriesEnd,
	Good:     entriesStart + goodEntry + entriesEnd,
}

var sourceMissing = &lint.Rule{
	Name:     "marketplace-source-missing",
	Severity: lint.Error,
	Summary:  "a marketplace entry's folder does not exist",
	Effect:   claude.PluginNotInstalled,
	Detail: "A source starts from the folder that holds `.claude-plugin`; one with `./` ignores " +
		"`metadata.pluginRoot`. `claude plugin validate` does not notice. A folder that git ignores, or a submodule, " +
		"may be absent.",
	Evidence: lint.Observed,
	Fix:      "Adds `metadata.pluginRoot` to the path, if the folder lies there.",
	Bad:      entriesStart + `{"name": "notes", "source": "./plugins/notes"}` + entriesEnd,
	Good:     entriesStart + goodEntry + entriesEnd,
}

// checkSourceDir returns the folder of an entry's local source, if that is there to look at.
func checkSourceDir(p *lint.Pass, entry *claude.Listing) string {
	if entry.Dir == "" {
		return ""
	}
	node := entry.Node.Get("source")
	switch info, err := p.FS.Stat(entry.Dir); {
	case err == nil && info.Mode.IsDir():
		return entry.Dir
	case err == nil:
		p.Report(sourceMissing, node.Span, "%s is a file, but a source is the plugin's folder", doc.Quote(node.Text))
	case isAbsent(p, entry.Dir, err):
		finding := p.Report(sourceMissing, node.Span, "the folder %s does not exist", doc.Quote(p.Rel(entry.Dir))).
			SharesCause(p.File.Path)
		if below := belowPluginRoot(p, node.Text); isSourceFolder(p, below) {
			finding.SafeFix("write "+doc.Quote(below), doc.SetString(node, below))
		}
	}
	return ""
}

func belowPluginRoot(p *lint.Pass, folder string) string {
	return "./" + path.Join(p.File.Tree.Get("metadata", "pluginRoot").Str(), folder)
}

func isSourceFolder(p *lint.Pass, folder string) bool {
	return source.IsDir(p.FS, filepath.Join(p.File.Marketplace.Dir, folder)) && !strings.Contains(folder, "..")
}

func (d *declaration) reportSource(problem *claude.Problem) {
	p, node := d.pass, problem.Node
	finding := reportProblem(p, sourceForm, problem)
	switch {
	case finding == nil:
	case problem.Code == claude.MissingKey && problem.Field.Name == "source":
		if kind := node.Get("type"); kind.Is(schema.String) && claude.Allows(problem.Field, kind) {
			finding.Message = `the kind of a source must stand under "source", not "type"`
			finding.SafeFix(`rename "type" to "source"`, doc.Rename(kind, "source"))
		}
	case node != d.node.Get("source"):
		if node.Key == "source" && node.Str() == "git" && node.Parent.Get("url") != nil {
			finding.SafeFix(`write "url"`, doc.SetString(node, "url"))
		}
	case problem.Code != claude.Refused || node.Text == "":
		finding.WithFix(nil) // quotes would give it the right type, but not make a source of it
	case claude.IsRemoteAddress(node.Text):
		remote := `{"source": "url", "url": ` + doc.String(node.Text) + "}"
		if repo, found := strings.CutPrefix(node.Text, "github:"); found {
			remote = `{"source": "github", "repo": ` + doc.String(repo) + "}"
		}
		finding.UnsafeFix("write it as an object", doc.Replace(p.File.Source, node, remote))
	default:
		offerSourceFix(p, finding, node)
	}
}

func offerSourceFix(p *lint.Pass, finding *lint.Finding, node *doc.Node) {
	corrected, plain := fromPluginRoot(node.Text)
	if node.Text == ".." {
		corrected = "./"
	}
	for _, folder := range []string{belowPluginRoot(p, corrected), corrected} {
		folder = strings.TrimSuffix(folder, ".")
		if isSourceFolder(p, folder) {
			safe := plain && !strings.Contains(node.Text, "..")
			finding.EditFix("write "+doc.Quote(folder), safe, doc.SetString(node, folder))
			return
		}
	}
}
