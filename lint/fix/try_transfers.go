package fix

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/git"
	"mcplint/schema"
)

// transfer is content that a fix moves to another path: a whole file, or one value.
type transfer struct {
	finding  *lint.Finding
	from, to string
	// folder is set if the file moves as part of this folder.
	folder string
}

// checkTransfers judges the fixes that move a file, a folder or a value.
func (t *trial) checkTransfers(findings []*lint.Finding) {
	byRepo := map[string][]transfer{}
	for _, finding := range findings {
		transfers, o := t.transfersOf(finding)
		if o.reason == "" {
			o = cmp.Or(t.checkDeletedValues(finding), t.checkLinks(finding, transfers), t.checkRules(transfers),
				t.checkReferences(finding), t.checkIgnoring(finding))
		}
		t.reject(o, finding)
		if o.reason == "" && transfers != nil {
			repo := t.repositoryOf(t.realPath(transfers[0].to))
			byRepo[repo] = append(byRepo[repo], transfers...)
		}
	}
	for repo, transfers := range byRepo {
		if repo != "" {
			t.checkGitStatus(git.Repository(repo), transfers)
		}
	}
}

func (t *trial) transfersOf(finding *lint.Finding) (transfers []transfer, o objection) {
	changes := finding.Fix.Changes
	for _, change := range changes {
		if change.Op == lint.Move {
			moved := transfer{finding: finding, from: change.Path, to: change.To}
			if transfers, o = t.appendMoved(transfers, moved); o.reason != "" {
				return nil, o
			}
		} else if origin := changes[len(changes)-1].Path; change.Path != origin {
			transfers = append(transfers, transfer{finding: finding, from: origin, to: change.Path})
		}
	}
	for _, moved := range transfers {
		if own := t.repositoryOf(t.realPath(moved.from)); own != "" && own != t.repositoryOf(t.realPath(moved.to)) {
			return nil, declined(rel(finding, moved.from) + " would leave its repository")
		}
	}
	return transfers, objection{}
}

// appendMoved adds a moved file, or each file of a moved folder.
func (t *trial) appendMoved(transfers []transfer, moved transfer) ([]transfer, objection) {
	if t.isLink(moved.from) {
		return nil, breaksLink(moved.finding, moved.from)
	}
	entries, err := t.fsys.ReadDir(moved.from)
	if err != nil {
		return append(transfers, moved), objection{}
	}
	moved.folder = cmp.Or(moved.folder, moved.from)
	for _, entry := range entries {
		inner := moved
		inner.from, inner.to = filepath.Join(moved.from, entry.Name), filepath.Join(moved.to, entry.Name)
		var o objection
		switch {
		case entry.Name == ".git":
			o = declined(rel(moved.finding, moved.from) + " is a submodule or another repository")
		case entry.Type&fs.ModeSymlink != 0:
			o = breaksLink(moved.finding, inner.from)
		default:
			transfers, o = t.appendMoved(transfers, inner)
		}
		if o.reason != "" {
			return nil, o
		}
	}
	return transfers, objection{}
}

// checkDeletedValues makes sure that every value of a deleted file arrives in another.
func (t *trial) checkDeletedValues(finding *lint.Finding) objection {
	changes := finding.Fix.Changes
	at := slices.IndexFunc(changes, func(change lint.Change) bool { return change.Op == lint.Delete })
	if at < 0 {
		return objection{}
	}
	arrived := map[string]bool{}
	for _, change := range changes {
		if change.Op == lint.Edit || change.Op == lint.Create {
			for _, node := range scalarsOf(doc.ParseJSON(fileAfter(change).Text).Root) {
				arrived[node.Text] = true
			}
		}
	}
	deleted := doc.ParseJSON(changes[at].Base.Text)
	if len(deleted.Faults) > 0 {
		return declined("the text of " + rel(finding, changes[at].Path) + " would be lost")
	}
	for _, node := range scalarsOf(deleted.Root) {
		if !arrived[node.Text] {
			return declined(node.Path() + " would be lost")
		}
	}
	return objection{}
}

func scalarsOf(node *doc.Node) (scalars []*doc.Node) {
	switch {
	case node.IsContainer():
		for _, child := range node.Children {
			scalars = append(scalars, scalarsOf(child)...)
		}
	case node.Is(schema.String | schema.Number | schema.Boolean):
		scalars = append(scalars, node)
	}
	return scalars
}

// checkRules makes sure that the deny and ask rules that cover a file also cover its new place.
func (t *trial) checkRules(transfers []transfer) objection {
	if transfers == nil {
		return objection{}
	}
	policy := t.policyOf(transfers[0].finding.File.Root)
	for _, moved := range transfers {
		for _, tool := range [...]string{"Read", "Edit"} {
			decide := func(path string) permission.Verdict {
				return policy.Decide(permission.NewCall(tool, path, policy.Folders, moved.finding.File.Target()))
			}
			if old := decide(moved.from); old.Decision <= permission.Ask && decide(moved.to).Decision > old.Decision {
				return declined("the " + old.Decision.String() + " rule " + doc.Quote(old.Rule.Text) +
					" would no longer cover " + rel(moved.finding, moved.from))
			}
		}
	}
	return objection{}
}

func (t *trial) policyOf(root *discover.Root) *claude.Policy {
	if t.policies[root] == nil {
		t.policies[root] = t.session.ProjectOf(root).Policy(t.session.Options().Locations.Home)
	}
	return t.policies[root]
}
