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
	for _, path := range allKeys(old, now) {
		before, after := cmp.Or(old[path], &config.Config{}), cmp.Or(now[path], &config.Config{})
		if r.own.hasFolder(filepath.Dir(path)) {
			r.compareConfig(path, before, after)
		}
		if after.Baseline != "" {
			baselines[after.Baseline] = true
		}
	}
	// A baseline that is only passed with --baseline can be recognised by its file name alone.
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
		r.add(Wider, Checks, topOf(path), r.asPath(path),
			r.asPath(path)+" has "+phrase.Counted(more, "further comment")+" to silence rules")
	}
}

// clause is one setting of a .mcplint.yaml.
type clause struct {
	node *doc.Node
	// weakens is true if adding the setting weakens the checks, and false if it strengthens them.
	weakens bool
	// rule is set where it gives that rule a severity.
	rule string
}

// clausesOf maps a description of each setting, such as "excludes docs/", to its clause.
func clausesOf(settings *config.Config) map[string]clause {
	clauses, tree := map[string]clause{}, settings.Tree
	for _, expectation := range settings.Expectations {
		clauses["expects "+expectation.Want+" for "+asName(expectation.Node.Text)] = clause{node: expectation.Node}
	}
	for _, pattern := range tree.Get("exclude").Strings() {
		isNegated := strings.HasPrefix(pattern.Text, "!")
		clauses["excludes "+asName(pattern.Text)] = clause{node: pattern, weakens: !isNegated}
	}
	for list := range tree.Get("known").Members() {
		for _, item := range list.Strings() {
			clauses["knows "+asName(item.Text)+" among the "+list.Key] = clause{node: item, weakens: true}
		}
	}
	for _, entry := range tree.Get("ignore").Items() {
		words := "ignores " + asName(entry.Get("rule").Str()) + " in " + asName(entry.Get("path").Str())
		for _, key := range [...]string{"pointer", "value"} {
			if node := entry.Get(key); node != nil {
				words += " at " + asName(secret.Mask(node.Text))
			}
		}
		clauses[words] = clause{node: entry, weakens: true}
	}
	for _, level := range append([]*doc.Node{tree}, tree.Get("overrides").Items()...) {
		scope := ""
		if paths := level.Get("paths"); paths != nil {
			scope = " in " + asNames(doc.Texts(paths.Strings()))
		}
		for rule := range level.Get("rules").Members() {
			clauses[asName(rule.Key)+scope] = clause{node: rule, rule: rule.Key}
		}
	}
	for _, client := range tree.Get("clients").Strings() {
		clauses["checks the files of "+asName(client.Text)] = clause{node: client}
	}
	if node := tree.Get("baseline"); node != nil {
		clauses["takes "+asName(node.Text)+" as its baseline"] = clause{node: node, weakens: true}
	}
	return clauses
}

func (r *reviewer) compareConfig(path string, old, now *config.Config) {
	say := func(direction Direction, node *doc.Node, subject, words string) {
		at := topOf(path)
		if node != nil {
			at = placeIn(now.Source, node.Head())
		}
		r.add(direction, Checks, at, subject, r.asPath(path)+" "+words)
	}
	before, after := clausesOf(old), clausesOf(now)
	for _, words := range allKeys(before, after) {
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
			say(Changed, node, asName(key), "has "+describeKeys(now.Tree, []string{key}))
		}
	}
}

// severityOf returns the severity that node sets. For nil it falls back to the file's top-level rules, and then to the
// rule's default.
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
	at, hides := topOf(path), "the baseline "+r.asPath(path)+" hides "
	if more > 0 {
		r.add(Wider, Checks, at, r.asPath(path), hides+phrase.Counted(more, "further finding"))
	} else if fewer > 0 {
		r.add(Narrower, Checks, at, r.asPath(path), hides+phrase.Counted(fewer, "finding")+" less")
	}
}
