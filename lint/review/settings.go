package review

import (
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

func (p pair) compareSettings() {
	before, after := settingsOf(p.old), settingsOf(p.now)
	p.reportValues(Settings, "", effect.Compare(before, after))
	p.compareScripts(Settings, before, after)
}

// settingsOf lists a project's settings. Those of a dotfiles repository are also read as user settings, which allow
// more keys.
func settingsOf(project *claude.Project) []effect.Fact {
	facts := effect.Of(project, effect.Setting)
	isSetting := func(fact effect.Fact) bool { return fact.Kind == effect.Setting }
	isDotfiles := project.Own.Role&discover.HomeCopy != 0
	for file := range project.Own.All(discover.Settings) {
		if isDotfiles && file.Scope == schema.Project && file.Loads() {
			entry := file.Entry
			entry.Scope = schema.User
			personal := effect.OfFile(claude.Read(entry, file.Source))
			facts = append(facts, sliceutil.Filter(personal, isSetting)...)
		}
	}
	return facts
}

// reportValues reports changed values of settings or front matter. prefix starts each message, and names their owner.
func (p pair) reportValues(topic Topic, prefix string, differences []effect.Difference) {
	// When a whole allow list is added or removed, report the list and not each of its entries.
	limits := map[string]bool{}
	for _, d := range differences {
		limits[d.Fact().Name] = limits[d.Fact().Name] || d.Fact().IsList() && d.Fact().Guards()
	}
	for _, d := range differences {
		fact := d.Fact()
		direction := valueDirection(d)
		isEntryOfLimit := limits[fact.Name] && !fact.IsList()
		if direction == 0 || isEntryOfLimit || schema.IsCommentKey(fact.Name) || p.isSameCommand(d) {
			continue
		}
		at, because := p.locate(d)
		p.add(direction, topic, at, asName(fact.Name), prefix+describeValue(d)+because)
	}
}

// isSameCommand reports whether a command has changed only in how it writes its script's path.
func (p pair) isSameCommand(d effect.Difference) bool {
	line := p.after.invocationOf(d.After).text
	return line != "" && line == p.before.invocationOf(d.Before).text &&
		changedKeys(d.Before.Node, d.After.Node, "command") == nil
}
