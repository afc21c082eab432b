package review

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

func directionOf(widens bool) Direction {
	if widens {
		return Wider
	}
	return Narrower
}

// valueDirection derives the direction of a changed value from its key's schema.Power. It returns 0 if the change has
// no effect.
func valueDirection(d effect.Difference) Direction {
	fact := d.Fact()
	field := fact.File.FieldOf(fact.Node)
	switch {
	case fact.IsList() && !fact.Guards():
		return 0
	case fact.Name == "permissions.defaultMode" || fact.Name == "permissionMode":
		return modeDirection(textOf(d.Before), textOf(d.After))
	case strings.HasPrefix(fact.Name, "env."):
		return variableDirection(d)
	case fact.Node.Is(schema.Boolean) || field != nil && field.Type == schema.Boolean:
		return booleanDirection(d, field)
	case d.Before == nil || d.After == nil:
		return powerDirection(fact.Power, d.After != nil)
	case fact.Widens() && !runsTheSame(d.Before.Node, d.After.Node):
		return Wider
	}
	return Changed
}

// powerDirection is the direction of adding or removing a value with that power.
func powerDirection(power schema.Power, comes bool) Direction {
	switch guards := power&schema.Guards != 0; {
	case power == 0, comes && power == schema.Guards|schema.Grants:
		return Changed
	case comes:
		return directionOf(power != schema.Guards)
	default:
		return directionOf(guards)
	}
}

func booleanDirection(d effect.Difference, field *schema.Field) Direction {
	isOn := func(fact *effect.Fact) bool {
		switch {
		case fact == nil:
			return field != nil && field.OnByDefault
		case fact.File.Front != nil:
			on, _ := fact.File.Front.Bool(fact.Node)
			return on
		}
		return fact.Node.IsTrue()
	}
	switch fact := d.Fact(); {
	case fact.Power == 0:
		return Changed
	case isOn(d.Before) != isOn(d.After):
		return powerDirection(fact.Power, isOn(d.After))
	case fact.Kind == effect.Setting && (fact.Power&schema.Guards != 0 || fact.Power == schema.Runs):
		return Changed // it overrides what users have chosen for themselves, or no longer does
	}
	return 0
}

func modeDirection(before, after string) Direction {
	if was, is := schema.Leniency(before), schema.Leniency(after); was != is {
		return directionOf(is > was)
	}
	return 0
}

func variableDirection(d effect.Difference) Direction {
	if d.After != nil && isSensitiveVariable(d.After.Node) {
		return Wider
	}
	return Changed
}

// isSensitiveVariable reports whether an environment variable can change which code runs, where requests go or what is
// trusted. Any program may read any variable, so this is a guess from its name and value.
func isSensitiveVariable(variable *doc.Node) bool {
	telling := []string{
		"URL", "URI", "HOST", "ENDPOINT", "PROXY", "REGISTRY", "INDEX", "HEADERS", "CERT", "CERTS", "CA", "TLS", "SSL",
		"SANDBOX", "SCRUB", "PERMISSION", "PERMISSIONS", "HOOK", "HOOKS", "SKIP", "ALLOW", "SIMPLE", "SAFE", "GIT",
	}
	isTelling := func(word string) bool { return slices.Contains(telling, word) }
	return secret.LoadsCode(variable.Key) || strings.Contains(variable.Text, "://") ||
		slices.ContainsFunc(strings.Split(strings.ToUpper(variable.Key), "_"), isTelling)
}

// runsTheSame reports whether two entries that start a program differ only in how its output is used.
func runsTheSame(a, b *doc.Node) bool {
	return a.Get("command") != nil && !slices.ContainsFunc([]string{"command", "args", "env"}, func(key string) bool {
		return !doc.Equal(a.Get(key), b.Get(key))
	})
}

func textOf(fact *effect.Fact) string {
	if fact == nil {
		return ""
	}
	return fact.Node.Text
}
