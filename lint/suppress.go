package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/syntax/secret"
)

// SuppressionUnused is reported by the analyzer itself, once all other findings are known.
var SuppressionUnused = &Rule{
	Name:     "suppression-unused",
	Severity: Warning,
	Summary:  "an `ignore` entry or an `mcplint-disable` comment silences nothing",
	Effect:   "it would hide the next real mistake in that place",
	Detail:   "It is not reported for a rule that is off in this run, or for a file that the run does not cover.",
	Evidence: "mcplint's own",
	Tag:      Unneeded,
	Bad: `-- CLAUDE.md --
<!-- mcplint-disable import-missing -->
Run the tests.
`,
	Good: `-- CLAUDE.md --
<!-- mcplint-disable import-missing -->
@docs/generated.md
`,
}

// Findings returns the findings in one file, as the configuration, the comments and the baseline leave them.
func (s *Session) Findings(path string) []*Finding { return s.withoutBaselined(s.unsuppressed(path)) }

func (s *Session) unsuppressed(path string) []*Finding {
	findings, _ := s.suppress(path)
	for _, settings := range s.configs {
		// An imposed file serves many repositories, so an entry may be for another.
		if len(settings.Ignores) > 0 && settings.Source.Path == path && !settings.Imposed {
			findings = append(findings, s.unusedIgnores(settings)...)
		}
	}
	slices.SortFunc(findings, compareFindings)
	// The user's files are seen from every project, so equal findings merge.
	return slices.CompactFunc(findings, func(a, b *Finding) bool { return compareFindings(a, b) == 0 })
}

func compareFindings(a, b *Finding) int {
	if a.Span != b.Span {
		return a.Span.Compare(b.Span)
	}
	return cmp.Or(strings.Compare(a.Rule.Name, b.Rule.Name), strings.Compare(a.Message, b.Message),
		cmp.Compare(b.Severity, a.Severity))
}

// suppress returns the findings of a file that are not silenced, and the ignore entries that silenced the others.
func (s *Session) suppress(path string) (kept []*Finding, usedIgnores map[*config.Ignore]bool) {
	all, directives := s.projectFindings[path], []directive(nil)
	if analysis := s.analyses[path]; analysis != nil {
		all, directives = slices.Concat(analysis.findings, all), analysis.directives
	} else if len(all) > 0 {
		directives = directivesOf(all[0].File)
	}
	if s.options.ConfigFile != "" {
		directives = nil
	}
	usedIgnores = map[*config.Ignore]bool{}
	usedComments := make(map[ruleAtLine]bool, len(directives))
	for _, directive := range directives {
		usedComments[directive.ruleAtLine] = false
	}
	for _, finding := range all {
		ignore := finding.ignoredBy()
		usedIgnores[ignore] = true
		if !finding.disabledBy(usedComments) && ignore == nil {
			kept = s.keep(kept, finding)
		}
	}
	for _, directive := range directives {
		if !usedComments[directive.ruleAtLine] {
			kept = s.keepUnused(kept, directive.place, directive.rule, path)
		}
	}
	return kept, usedIgnores
}

// keep adds a finding at its configured severity, unless its rule is off.
func (s *Session) keep(kept []*Finding, finding *Finding) []*Finding {
	severity := s.options.severity(finding.Rule, finding.Path(), finding.File.Root.Config)
	if severity == config.Off {
		return kept
	}
	finding.Severity = cmp.Or(severity, finding.Severity)
	return append(kept, finding)
}

func (s *Session) unusedIgnores(settings *config.Config) (findings []*Finding) {
	root := &discover.Root{Dir: settings.Dir, Config: settings}
	file := claude.PlainFile(root, settings.Source)
	usedIn := map[string]map[*config.Ignore]bool{}
	for i := range settings.Ignores {
		ignore := &settings.Ignores[i]
		if usedIn[ignore.Path] == nil {
			_, usedIn[ignore.Path] = s.suppress(ignore.Path)
		}
		if !usedIn[ignore.Path][ignore] && s.targets.Covers(ignore.Path) {
			findings = s.keepUnused(findings, Place{file, ignore.Span, settings.Source}, ignore.Rule, ignore.Path)
		}
	}
	return findings
}

// keepUnused reports a suppression of the named rule in the file at path, if that rule ran there.
func (s *Session) keepUnused(kept []*Finding, at Place, name, path string) []*Finding {
	message := fmt.Sprintf("there is no finding of %s to silence here", name)
	if rule, err := FindRule(s.options.Subjects, name); err != nil {
		message = secret.Mask(err.Error())
	} else if !s.looksFor(rule, path) || s.options.severity(rule, path, at.File.Root.Config) == config.Off {
		return kept
	}
	rule := SuppressionUnused
	return s.keep(kept, &Finding{Place: at, Rule: rule, Severity: rule.Severity, Message: message, Effect: rule.Effect})
}

// looksFor reports whether a plain lint runs the rule on that path. Some rules need the machine or a live server.
func (s *Session) looksFor(rule *Rule, path string) bool {
	for _, subject := range s.options.Subjects {
		if slices.Contains(subject.Rules, rule) {
			return slices.ContainsFunc(subject.Checks, func(check Check) bool {
				return !subject.Live || s.File(path) == nil || check.Kinds&s.File(path).Kind != 0
			})
		}
	}
	return false
}
