package review

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

func describeValue(d effect.Difference) string {
	switch fact, key := d.Fact(), asName(d.Fact().Name); {
	case fact.IsList() && d.After == nil:
		return key + " no longer sets a limit"
	case fact.IsList():
		return key + " now admits only " + shownValue(fact)
	case fact.Item != "" && d.After == nil:
		return key + " no longer has " + shownValue(fact)
	case fact.Item != "":
		return key + " now has " + shownValue(fact)
	case d.After == nil:
		return key + " was " + shownValue(fact) + ", and is no longer set"
	case d.Before == nil && fact.Node.Get("command") != nil:
		return key + " now runs " + shownValue(fact)
	case d.Before == nil:
		return key + " is now " + shownValue(fact)
	case runsTheSame(d.Before.Node, fact.Node):
		return key + " now has " + describeKeys(fact.Node, changedKeys(d.Before.Node, fact.Node))
	case shownValue(d.Before) == shownValue(fact):
		return key + " has another value"
	default:
		return key + " was " + shownValue(d.Before) + ", and is now " + shownValue(fact)
	}
}

// shownValue formats a value with its secrets masked. Code that will run is never masked.
func shownValue(fact *effect.Fact) string {
	node := fact.Node
	switch {
	case strings.HasPrefix(fact.Name, "env."):
		return shownVariable(node)
	case fact.Item != "" && fact.File.Front != nil:
		return asName(fact.Item)
	case node.Get("command").Is(schema.String):
		return commandOf(node)
	case node.Is(schema.String) && fact.Power&schema.Runs != 0:
		return asCode(secret.PublicCode(node.Text))
	}
	return asCode(secret.JSON(node))
}

func shownVariable(variable *doc.Node) string {
	if variable.Is(schema.String) && secret.LoadsCode(variable.Key) {
		return asCode(secret.CodeVariable(variable.Key, variable.Text, nil))
	}
	return asCode(secret.JSON(variable))
}

// changedKeys lists the keys that differ between two objects, apart from those in except.
func changedKeys(old, now *doc.Node, except ...string) (keys []string) {
	for _, member := range slices.Concat(now.Children, old.Children) {
		if key := member.Key; !doc.Equal(old.Get(key), now.Get(key)) && !slices.Contains(except, key) &&
			!slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func describeKeys(object *doc.Node, keys []string) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		parts[i] = "no " + asName(key)
		if object.Get(key) != nil {
			parts[i] = asName(key) + " " + asCode(secret.JSON(object.Get(key)))
		}
	}
	return strings.Join(parts, " and ")
}
