package drift

import (
	"regexp"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

const nonsense = "conform"

var (
	validEvents = regexp.MustCompile(`Valid events: (.*)`)
	validValues = regexp.MustCompile(`› ([\w.]+): Invalid value\. Expected one of: (.*)`)
)

// WrongValues gives a wrong value to every key that has a closed list of them, so that `claude
// doctor` prints the lists.
func WrongValues() input.Input {
	var settings any
	for _, path := range schema.SettingPaths() {
		keys := strings.Split(path, ".")
		if field := schema.FindSetting(keys...); field.Values != nil && !field.Open {
			settings = input.Merge(settings, input.Nest(keys, nonsense))
		}
	}
	return input.New("wrong values").File("home/.claude/settings.json", settings).
		File("project/.claude/settings.json", `{"hooks": {"`+nonsense+`": []}}`)
}

// CompareDoctor compares the tables with what `claude doctor` says of WrongValues.
func CompareDoctor(output string) (d Differences) {
	events, values := validEvents.FindStringSubmatch(output), validValues.FindAllStringSubmatch(output, -1)
	if events == nil || values == nil {
		return Differences{"changed wording of claude doctor: it lists no events or no values"}
	}
	d.names("event", schema.EventNames(), strings.Split(events[1], ", "))
	for _, match := range values {
		if field := schema.FindSetting(strings.Split(match[1], ".")...); field != nil {
			d.names("value settings."+match[1], field.Values,
				strings.Split(strings.ReplaceAll(match[2], `"`, ""), ", "))
		}
	}
	return d
}
