package review

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/effect"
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

// reportValues reports the differences between the plain values of settings, or of the owner that the prefix names.
func (p pair) reportValues(topic Topic, prefix string, differences []effect.Difference) {
	// Where a list of the only admitted things comes or goes, its entries grant nothing and take nothing away.
	limits := map[string]bool{}
	for _, d := range differences {
		limits[d.Fact().Name] = limits[d.Fact().Name] || d.Fact().IsList() && d.Fact().Guards()
	}
	for _, d := range differences {
		fact := d.Fact()
		direction := judgeValue(d)
		if direction == 0 || limits[fact.Name] && !fact.IsList() || schema.IsCommentKey(fact.Name) || p.isRespelt(d) {
			continue
		}
		at, because := p.locate(d)
		p.add(direction, topic, at, name(fact.Name), prefix+describeValue(d)+because)
	}
}

// isRespelt reports whether a command only writes the path of its script in another way.
func (p pair) isRespelt(d effect.Difference) bool {
	line := p.after.invocationOf(d.After).text
	return line != "" && line == p.before.invocationOf(d.Before).text &&
		changedKeys(d.Before.Node, d.After.Node, "command") == nil
}
