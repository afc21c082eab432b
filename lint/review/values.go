package review

import (
	"slices"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

func (p pair) compareSettings() {
	before, after := settingsOf(p.old), settingsOf(p.now)
	p.reportValues(Settings, "", effect.Compare(before, after))
	p.compareScripts(Settings, before, after)
}

// settingsOf reads the settings of a dotfiles repository as the user's, who may choose what a project may not.
func settingsOf(project *claude.Project) []effect.Fact {
	facts := effect.Of(project, effect.Setting)
	for file := range project.Own.All(discover.Settings) {
		if entry := file.Entry; project.Own.Role&discover.HomeCopy != 0 && entry.Scope == schema.Project &&
			file.Loads() {
			entry.Scope = schema.User
			personal := effect.OfFile(claude.Read(entry, file.Source))
			facts = append(facts, slices.DeleteFunc(personal,
				func(fact effect.Fact) bool { return fact.Kind != effect.Setting })...)
		}
	}
	return facts
}

// reportValues words the differences between the plain values of settings, or of the owner that the prefix names.
func (p pair) reportValues(topic Topic, prefix string, differences []effect.Difference) {
	// Where a list of the only admitted things comes or goes, its entries grant nothing and take nothing away.
	limits := map[string]bool{}
	for _, d := range differences {
		limits[d.Fact().Name] = limits[d.Fact().Name] || d.Fact().IsList() && d.Fact().Guards()
	}
	for _, d := range differences {
		fact := d.Fact()
		direction := judgeValue(d)
		if direction == 0 || limits[fact.Name] && !fact.IsList() || schema.IsCommentKey(fact.Name) {
			continue
		}
		if p.isRespelt(d) {
			continue
		}
		at, because := p.locate(d)
		p.add(direction, topic, at, name(fact.Name), prefix+wordValue(d)+because)
	}
}

// isRespelt reports whether a command only writes the path of its script in another way.
func (p pair) isRespelt(d effect.Difference) bool {
	line := p.after.invocationOf(d.After).text
	return line != "" && line == p.before.invocationOf(d.Before).text &&
		changedKeys(d.Before.Node, d.After.Node, "command") == nil
}

// judgeValue gives the direction by the power in the key's row, or 0 where nothing changes.
func judgeValue(d effect.Difference) Direction {
	fact := d.Fact()
	field := fact.File.FieldOf(fact.Node)
	switch {
	case fact.IsList() && !fact.Guards():
		return 0
	case fact.Name == "permissions.defaultMode" || fact.Name == "permissionMode":
		return judgeMode(textOf(d.Before), textOf(d.After))
	case strings.HasPrefix(fact.Name, "env."):
		return judgeVariable(d)
	case fact.Node.Is(schema.Boolean) || field != nil && field.Type == schema.Boolean:
		return judgeSwitch(d, field)
	case d.Before == nil || d.After == nil:
		return judgePower(fact.Power, d.After != nil)
	case fact.Widens() && !runsTheSame(d.Before.Node, d.After.Node):
		return Wider
	}
	return Changed
}

// judgePower gives the direction of a value that comes or goes.
func judgePower(power schema.Power, comes bool) Direction {
	switch guards := power&schema.Guards != 0; {
	case power == 0, comes && power == schema.Guards|schema.Grants:
		return Changed
	case comes:
		return directionOf(power != schema.Guards)
	default:
		return directionOf(guards)
	}
}

func judgeSwitch(d effect.Difference, field *schema.Field) Direction {
	isOn := func(fact *effect.Fact) bool {
		switch {
		case fact == nil:
			return field != nil && field.OnByDefault
		case fact.File.Front != nil:
			on, _ := fact.File.Front.Switch(fact.Node)
			return on
		}
		return fact.Node.IsTrue()
	}
	switch fact := d.Fact(); {
	case fact.Power == 0:
		return Changed
	case isOn(d.Before) != isOn(d.After):
		return judgePower(fact.Power, isOn(d.After))
	case fact.Kind == effect.Setting && (fact.Power&schema.Guards != 0 || fact.Power == schema.Runs):
		return Changed // it overrides what users have chosen for themselves, or no longer does
	}
	return 0
}

func judgeMode(before, after string) Direction {
	rank := func(mode string) int {
		if mode == "" || mode == "manual" {
			mode = "default"
		}
		return slices.Index(schema.ModesByLeniency, mode)
	}
	if rank(before) == rank(after) {
		return 0
	}
	return directionOf(rank(after) > rank(before))
}

func judgeVariable(d effect.Difference) Direction {
	if d.After != nil && steersPrograms(d.After.Node) {
		return Wider
	}
	return Changed
}

// steersPrograms reports whether a variable says which code runs, where requests go or how far they are trusted.
// Any program may read any variable, so only its name and its value can tell.
func steersPrograms(variable *doc.Node) bool {
	isTelling := func(word string) bool {
		return slices.Contains([]string{
			"URL", "URI", "HOST", "ENDPOINT", "PROXY", "REGISTRY", "INDEX", "HEADERS", "CERT", "CERTS", "CA", "TLS",
			"SSL", "SANDBOX", "SCRUB", "PERMISSION", "PERMISSIONS", "HOOK", "HOOKS", "SKIP", "ALLOW", "SIMPLE",
			"SAFE", "GIT",
		}, word)
	}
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

func wordValue(d effect.Difference) string {
	switch fact, key := d.Fact(), name(d.Fact().Name); {
	case fact.IsList() && d.After == nil:
		return key + " no longer sets a limit"
	case fact.IsList():
		return key + " now admits only " + shown(fact)
	case fact.Item != "" && d.After == nil:
		return key + " no longer has " + shown(fact)
	case fact.Item != "":
		return key + " now has " + shown(fact)
	case d.After == nil:
		return key + " was " + shown(fact) + ", and is no longer set"
	case d.Before == nil && fact.Node.Get("command") != nil:
		return key + " now runs " + shown(fact)
	case d.Before == nil:
		return key + " is now " + shown(fact)
	case runsTheSame(d.Before.Node, fact.Node):
		return key + " now has " + wordKeys(fact.Node, changedKeys(d.Before.Node, fact.Node))
	case shown(d.Before) == shown(fact):
		return key + " has another value"
	default:
		return key + " was " + shown(d.Before) + ", and is now " + shown(fact)
	}
}

// shown hides a value's secrets, but never code that will run.
func shown(fact *effect.Fact) string {
	node := fact.Node
	switch {
	case strings.HasPrefix(fact.Name, "env."):
		return shownVariable(node)
	case fact.Item != "" && fact.File.Front != nil:
		return name(fact.Item)
	case node.Get("command").Is(schema.String):
		return commandOf(node)
	case node.Is(schema.String) && fact.Power&schema.Runs != 0:
		return code(secret.Code(node.Text))
	}
	return code(secret.JSON(node))
}

func shownVariable(variable *doc.Node) string {
	if variable.Is(schema.String) && secret.LoadsCode(variable.Key) {
		return code(secret.CodeVariable(variable.Key, variable.Text, nil))
	}
	return code(secret.JSON(variable))
}

// changedKeys lists the keys that differ between two objects, but for some.
func changedKeys(old, now *doc.Node, but ...string) (keys []string) {
	for _, member := range slices.Concat(now.Children, old.Children) {
		if key := member.Key; !doc.Equal(old.Get(key), now.Get(key)) && !slices.Contains(but, key) &&
			!slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func wordKeys(object *doc.Node, keys []string) string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		if parts[i] = "no " + name(key); object.Get(key) != nil {
			parts[i] = name(key) + " " + code(secret.JSON(object.Get(key)))
		}
	}
	return strings.Join(parts, " and ")
}
