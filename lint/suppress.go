package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// The comments that silence rules in Markdown.
const (
	DisableInFile   = "mcplint-disable"
	DisableNextLine = DisableInFile + "-next-line"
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

// directive is one rule's name in a comment.
type directive struct {
	silenced
	place Place
}

// silenced is a rule on one line, or with line 0 in the whole file.
type silenced struct {
	rule string
	line int
}

func directivesOf(file *claude.File) (directives []directive) {
	text := file.Source
	// Few texts have a "<", so the opener is found several times faster than the word.
	if text == nil || file.Kind&discover.JSONKinds != 0 || !strings.Contains(text.Text, "<!--") {
		return nil
	}
	markdown := doc.ScanMarkdown(text.Text, 0)
	var comment source.Span
	for offset := range markdown.Find(DisableInFile, doc.Comment) {
		// Only the first mention in a comment is a directive.
		if offset < comment.End {
			continue
		}
		comment = markdown.Region(offset).Span
		// What follows "--" is a reason.
		list, _, _ := strings.Cut(text.Text[offset:comment.End], "--")
		words := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r <= ' ' })
		line := 0
		if words[0] == DisableNextLine {
			line = text.Position(comment.End-1, source.Bytes).Line + 1
		} else if words[0] != DisableInFile {
			continue
		}
		for _, rule := range union(words[1:]) {
			directives = append(directives, directive{silenced{rule, line}, Place{file, comment, text}})
		}
	}
	return directives
}

// Findings returns the findings in one file, as the configuration, the comments and the baseline leave them.
func (s *Session) Findings(path string) []*Finding { return s.fresh(s.unsuppressed(path)) }

func (s *Session) unsuppressed(path string) []*Finding {
	findings, _ := s.judge(path)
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
	return cmp.Or(strings.Compare(a.Rule.Name, b.Rule.Name), strings.Compare(a.Message, b.Message), cmp.Compare(b.Severity, a.Severity))
}

// judge returns the findings in a file that stand, and the ignore entries that silenced others.
func (s *Session) judge(path string) (kept []*Finding, used map[*config.Ignore]bool) {
	all, directives := s.projectFindings[path], []directive(nil)
	if analysis := s.analyses[path]; analysis != nil {
		all, directives = slices.Concat(analysis.findings, all), analysis.directives
	} else if len(all) > 0 {
		directives = directivesOf(all[0].File)
	}
	if s.options.ConfigFile != "" {
		directives = nil
	}
	used = map[*config.Ignore]bool{}
	obeyed := make(map[silenced]bool, len(directives))
	for _, directive := range directives {
		obeyed[directive.silenced] = false
	}
	for _, finding := range all {
		ignore := finding.ignoredBy()
		used[ignore] = true
		if !finding.obeys(obeyed) && ignore == nil {
			kept = s.keep(kept, finding)
		}
	}
	for _, directive := range directives {
		if !obeyed[directive.silenced] {
			kept = s.keepUnused(kept, directive.place, directive.rule, path)
		}
	}
	return kept, used
}

// obeys reports whether one of the comments silences the finding, and marks that comment.
func (f *Finding) obeys(comments map[silenced]bool) bool {
	if len(comments) == 0 {
		return false
	}
	for _, line := range [...]int{f.Source.Position(f.Span.Start, source.Bytes).Line, 0} {
		if _, found := comments[silenced{f.Rule.Name, line}]; found {
			comments[silenced{f.Rule.Name, line}] = true
			return true
		}
	}
	return false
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
			_, usedIn[ignore.Path] = s.judge(ignore.Path)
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

// looksFor is false where only the commands that ask the machine or a server can find a rule's faults.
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
