package machine

import (
	"context"
	"slices"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/fix"
	"mcplint/lint/rules/live"
	"mcplint/schema"
)

// Subject lists the rules of doctor. It has no checks, because a plain lint knows nothing of the machine.
var Subject = lint.Subject{
	Title: "This machine (doctor)",
	Rules: []*lint.Rule{
		commandNotFound, desktopCommandPath, variableUnset, serverNotApproved, settingOverridden, signInOverridden,
		toolSearchOff, marketplaceNotAdded, releaseInstalled,
	},
}

// Doctor lints with the user's files, and adds the checks of this machine.
func (h *Host) Doctor(ctx context.Context, options lint.Options) *lint.Result {
	checks := lint.Subject{Checks: []lint.Check{{Kinds: discover.AllKinds, Project: h.check}}}
	options.User, options.Subjects = true, append(slices.Clip(options.Subjects), checks)
	return fix.Lint(ctx, fix.Options{Lint: h.AsInstalled(options), Filter: withoutDuplicates})
}

// AsInstalled makes a run judge for the installed release, if that is older than the tables and none is chosen.
func (h *Host) AsInstalled(options lint.Options) lint.Options {
	if release, _ := h.installedRelease(); release.Compare(schema.Latest) < 0 {
		options.Installed = release
	}
	return options
}

// withoutDuplicates keeps one finding for one cause. A mistake in a value explains why the machine cannot use it,
// and what the machine shows about a value replaces general advice on it.
func withoutDuplicates(findings []*lint.Finding) []*lint.Finding {
	isSymptom := func(f *lint.Finding) bool {
		return f.Rule == commandNotFound || f.Rule == variableUnset || f.Rule == desktopCommandPath ||
			f.Rule == live.StartFailed
	}
	mistaken, shown := map[*doc.Node]bool{}, map[*doc.Node]bool{}
	for _, finding := range findings {
		if node := finding.Node(); node != nil && isSymptom(finding) {
			shown[node] = true
		} else if node != nil && finding.Severity > lint.Info {
			mistaken[node] = true
		}
	}
	return slices.DeleteFunc(findings, func(finding *lint.Finding) bool {
		if isSymptom(finding) {
			return mistaken[finding.Node()]
		}
		return finding.Severity == lint.Info && shown[finding.Node()]
	})
}

func (h *Host) check(p *lint.Pass) {
	own := p.Project.Own
	// A plugin further down matters on this machine only once a project enables it.
	if own.Scope == schema.Plugin && own.Dir != own.Repo {
		return
	}
	session := h.Session(p.Project, own.Dir)
	session.checkServers(p)
	session.checkHooks(p)
	session.checkSignIn(p)
	session.checkMarketplaces(p)
	checkToolSearchDenied(p)
	h.checkLanguageServers(p)
	h.checkOverrides(p)
	h.checkReplaced(p)
	h.checkUnread(p)
	if own.Scope == schema.User {
		h.checkDesktop(p)
		h.checkRelease(p)
	}
}
