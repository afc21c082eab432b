package claude

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/width"

	"mcplint/schema"
)

// SkillListing is the text that tells the model which skills there are. Its sizes are in terminal columns.
type SkillListing struct {
	// Entries and Columns count the skills that were added. Budget is the room that Claude Code's bundled skills leave.
	Entries, Columns, Budget int
	// Cap is the length in UTF-16 units at which a description is cut.
	Cap int

	overrides map[string]string
}

// SkillListing measures the listing that a session starts with.
func (p *Project) SkillListing() *SkillListing {
	listing := p.EmptySkillListing()
	for _, skill := range Unshadowed(p.Skills()) {
		if !skill.OnDemand {
			listing.Add(skill.File.Skill)
		}
	}
	return listing
}

// EmptySkillListing has the limits that the project's settings give, and no skill yet.
func (p *Project) EmptySkillListing() *SkillListing {
	listing := &SkillListing{Budget: schema.ListingBudget, Cap: schema.MaxDescription, overrides: map[string]string{}}
	if !p.Target().Has(schema.LongSkillDescriptions) {
		listing.Cap = schema.OldMaxDescription
	} else if units, set := p.Setting("skillListingMaxDescChars").Node().Number(); set {
		listing.Cap = int(units)
	}
	budget, _ := p.Env("SLASH_COMMAND_TOOL_CHAR_BUDGET")
	if columns, err := strconv.Atoi(budget); err == nil && columns > 0 {
		listing.Budget = columns
	} else if fraction, set := p.Setting("skillListingBudgetFraction").Node().Number(); set {
		listing.Budget = int(schema.ListingBudget * fraction / schema.ListingFraction)
	}
	if !p.Setting("disableBundledSkills").Node().IsTrue() {
		listing.Budget = max(0, listing.Budget-schema.BundledListing)
	}
	for _, override := range p.Setting("skillOverrides").Members() {
		listing.overrides[override.Keys[1]] = override.Node().Str()
	}
	return listing
}

// Override is what skillOverrides says of a skill, or "".
func (l *SkillListing) Override(skill *Skill) string { return l.overrides[skill.Name] }

// Describes reports whether the model gets the skill's description, once it knows the skill.
func (l *SkillListing) Describes(skill *Skill) bool {
	override := l.overrides[skill.Name]
	return !skill.Manual && !skill.Unlisted && (override == "" || override == "on")
}

// Add counts a skill's entry, and returns its size.
func (l *SkillListing) Add(skill *Skill) int {
	columns := len("- \n") + len(skill.Name)
	switch {
	case skill.Conditional, skill.Unlisted:
		return 0
	case l.Describes(skill):
		columns += len(": ") + skill.columns
		if skill.DescriptionLength > l.Cap {
			columns -= skill.columns * (skill.DescriptionLength - l.Cap) / skill.DescriptionLength
		}
	case skill.Manual || l.overrides[skill.Name] != "name-only":
		return 0
	}
	if skill.Alias != "" {
		columns += len(" ()") + len(skill.Alias)
	}
	l.Entries++
	l.Columns += columns
	return columns
}

// measure gives a text's length in UTF-16 units and its width in columns.
func measure(text string) (units, columns int) {
	for _, r := range text {
		units++
		columns++
		if r < utf8.RuneSelf {
			continue
		}
		units += utf16.RuneLen(r) - 1
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns++
		}
	}
	return units, columns
}
