package effect

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/source"
)

// The Names of the facts about memory.
const (
	// AtStart has the text as its Value.
	AtStart = "start"
	// ImportsOutside has a path that leaves the repository as its Item.
	ImportsOutside = "import"
)

// appendMemory uses each file's path as the Owner.
func appendMemory(facts []Fact, project *claude.Project) []Fact {
	for _, file := range project.OwnMemory() {
		if file.When == claude.Never || file.Source == nil {
			continue
		}
		fact := Fact{ID: ID{Kind: Memory, Owner: source.Rel(project.Own.Repo, file.Path)}, Path: file.Path,
			File: file.File}
		if file.When == claude.AtStart {
			fact.Name, fact.Value = AtStart, strings.Join(strings.Fields(file.Source.Text), " ")
			facts = append(facts, fact)
		}
		for _, imported := range file.Imports {
			if imported.Status == claude.ImportUnknown {
				fact.Name, fact.Item, fact.Value = ImportsOutside, imported.Path, ""
				facts = append(facts, fact)
			}
		}
	}
	return facts
}
