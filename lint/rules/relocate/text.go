package relocate

import (
	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// Text moves something out of a file that is not JSON: it adds value, which is, to the destination and then
// makes the removal. The fix is unsafe.
func Text(p *lint.Pass, removal source.Edit, value string, to Destination) *lint.Fix {
	fix := &lint.Fix{Title: "move to " + p.Rel(to.Path)}
	arrival, err := arrive(p.InText(&source.File{Text: value}), doc.ParseJSON(value).Root, to)
	if err != nil {
		fix.Declined = err.Error()
		return fix
	}
	origin := p.File.Source
	if arrival.Op == lint.Create {
		arrival.Base = origin
	}
	fix.Changes = []lint.Change{arrival, {Op: lint.Edit, Path: origin.Path, Base: origin, Edits: []source.Edit{removal}}}
	return fix
}
