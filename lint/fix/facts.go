package fix

import (
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
)

// withoutQuotes strips double quotes from the facts, so that quoting a command does not count as a change.
func withoutQuotes(facts []effect.Fact) []effect.Fact {
	for i := range facts {
		facts[i].Item, facts[i].Value = unquoted(facts[i].Item), unquoted(facts[i].Value)
	}
	return facts
}

func unquoted(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\"`, ""), `"`, "")
}

// coveredBy returns a function that reports whether a fact's rule is covered by one of these facts' rules.
func coveredBy(facts []effect.Fact) func(*effect.Fact) bool {
	var index *permission.Index
	return func(fact *effect.Fact) bool {
		if fact.Rule == nil {
			return false
		}
		if index == nil {
			var rules []*permission.Rule
			for _, other := range facts {
				if other.Rule != nil {
					rules = append(rules, other.Rule)
				}
			}
			index = permission.NewIndex(rules, &permission.Folders{Work: fact.File.Root.Dir}, fact.File.Target())
		}
		return index.Covering(fact.Rule, func(wide *permission.Rule) bool { return wide.List == fact.Rule.List }) != nil
	}
}

// describe names a fact in a reason, without any value that could be a secret.
func describe(fact *effect.Fact) string {
	switch {
	case fact.Kind == effect.Rule:
		return "the " + fact.Name + " rule " + doc.Quote(fact.Rule.Text)
	case fact.Kind == effect.Hook:
		return "a " + fact.Name + " hook"
	case fact.Kind == effect.Server:
		return "the server " + doc.Quote(fact.Name)
	case fact.Owner != "":
		return "the agent " + doc.Quote(fact.Owner)
	}
	return doc.Quote(fact.Name)
}
