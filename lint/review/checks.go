package review

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/baseline"
	"mcplint/lint/config"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/secret"
)

// compareChecks reports how the .mcplint.yaml files and the baselines have changed.
func (r *reviewer) compareChecks() {
	old, now := r.before.configs(), r.own.configs()
	baselines := map[string]bool{}
	for _, path := range eitherKey(old, now) {
		before, after := cmp.Or(old[path], &config.Config{}), cmp.Or(now[path], &config.Config{})
		if r.own.hasFolder(filepath.Dir(path)) {
			r.compareConfig(path, before, after)
		}
		if after.Baseline != "" {
			baselines[after.Baseline] = true
		}
	}
	// One that only --baseline names is known by its name.
	entries, _ := r.own.fsys.ReadDir(r.base.top) // the walk has said so if this fails
	for _, entry := range entries {
		if strings.Contains(entry.Name, "baseline") {
			baselines[filepath.Join(r.base.top, entry.Name)] = true
		}
	}
	for _, path := range slices.Sorted(maps.Keys(baselines)) {
		r.compareBaseline(path)
	}
	for _, path := range r.after.paths() {
		if filepath.Ext(path) == ".md" && !r.isUnchanged(path) {
			r.compareComments(path)
		}
	}
}

func (r *reviewer) compareComments(path string) {
	const opener = "<!-- " + lint.DisableInFile
	spaced := strings.NewReplacer("<!--", "<!-- ")
	count := func(s *side) int {
		return strings.Count(strings.Join(strings.Fields(spaced.Replace(s.text(path))), " "), opener)
	}
	if more := count(r.after) - count(r.before); more > 0 {
		r.add(Wider, Checks, place{path, 1}, r.name(path),
			r.name(path)+" has "+phrase.Counted(more, "further comment")+" to silence rules")
	}
}

// clause is one thing that a .mcplint.yaml says.
type clause struct {
	node *doc.Node
	// weakens is true if saying it weakens the checks, and false if it strengthens them.
	weakens bool
	// rule is set where it gives that rule a severity.
	rule string
}

// clausesOf keys them by their wording.
func clausesOf(settings *config.Config) map[string]clause {
	clauses, tree := map[string]clause{}, settings.Tree
	for _, expectation := range settings.Expectations {
		clauses["expects "+expectation.Want+" for "+name(expectation.Node.Text)] = clause{node: expectation.Node}
	}
	for _, pattern := range tree.Get("exclude").Strings() {
		clauses["excludes "+name(pattern.Text)] = clause{node: pattern, weakens: !strings.HasPrefix(pattern.Text, "!")}
	}
	for list := range tree.Get("known").Members() {
		for _, item := range list.Strings() {
			clauses["knows "+name(item.Text)+" among the "+list.Key] = clause{node: item, weakens: true}
		}
	}
	for _, entry := range tree.Get("ignore").Items() {
		words := "ignores " + name(entry.Get("rule").Str()) + " in " + name(entry.Get("path").Str())
		for _, key := range [...]string{"pointer", "value"} {
			if node := entry.Get(key); node != nil {
				words += " at " + name(secret.Mask(node.Text))
			}
		}
		clauses[words] = clause{node: entry, weakens: true}
	}
	for _, level := range append([]*doc.Node{tree}, tree.Get("overrides").Items()...) {
		scope := ""
		if paths := level.Get("paths"); paths != nil {
			scope = " in " + names(doc.Texts(paths.Strings()))
		}
		for rule := range level.Get("rules").Members() {
			clauses[name(rule.Key)+scope] = clause{node: rule, rule: rule.Key}
		}
	}
	for _, client := range tree.Get("clients").Strings() {
		clauses["checks the files of "+name(client.Text)] = clause{node: client}
	}
	if node := tree.Get("baseline"); node != nil {
		clauses["takes "+name(node.Text)+" as its baseline"] = clause{node: node, weakens: true}
	}
	return clauses
}

func (r *reviewer) compareConfig(path string, old, now *config.Config) {
	say := func(direction Direction, node *doc.Node, subject, words string) {
		at := place{path, 1}
		if node != nil {
			at = placeIn(now.Source, node.Head())
		}
		r.add(direction, Checks, at, subject, r.name(path)+" "+words)
	}
	before, after := clausesOf(old), clausesOf(now)
	for _, words := range eitherKey(before, after) {
		was, is := before[words], after[words]
		switch rule := cmp.Or(was.rule, is.rule); {
		case rule != "":
			if from, to := r.severityOf(rule, was.node, old), r.severityOf(rule, is.node, now); from != to {
				say(directionOf(to < from), is.node, words, "makes "+words+" "+to.String()+"; it was "+from.String())
			}
		case was.node == nil:
			say(directionOf(is.weakens), is.node, words, "now "+words)
		case is.node == nil:
			say(directionOf(!was.weakens), nil, words, "no longer "+words)
		}
	}
	for _, key := range [...]string{"claude-version", "os"} {
		if node := now.Tree.Get(key); !doc.Equal(old.Tree.Get(key), node) {
			say(Changed, node, name(key), "has "+describeKeys(now.Tree, []string{key}))
		}
	}
}

// severityOf reads a node, in whose absence the file's top level counts, or else the rule's own.
func (r *reviewer) severityOf(ruleName string, node *doc.Node, settings *config.Config) lint.Severity {
	if node = cmp.Or(node, settings.Tree.Get("rules", ruleName)); node != nil {
		return config.ParseSeverity(node.Text)
	}
	rule, err := lint.FindRule(r.own.Options().Subjects, ruleName)
	if err != nil || rule.OptIn {
		return config.Off
	}
	return rule.Severity
}

func (r *reviewer) compareBaseline(path string) {
	// A file that is no baseline hides nothing.
	old, _ := baseline.Parse(r.before.text(path))
	now, _ := baseline.Parse(r.own.text(path))
	more, fewer := now.Beyond(old), old.Beyond(now)
	at, hides := place{path, 1}, "the baseline "+r.name(path)+" hides "
	if more > 0 {
		r.add(Wider, Checks, at, r.name(path), hides+phrase.Counted(more, "further finding"))
	} else if fewer > 0 {
		r.add(Narrower, Checks, at, r.name(path), hides+phrase.Counted(fewer, "finding")+" less")
	}
}
