package relocate

import (
	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// Exchange is the unsafe fix that adds a JSON value to another file and then edits the pass's own.
// It serves where what leaves the one file takes another form in the other.
func Exchange(p *lint.Pass, title, value string, to Destination, edits ...source.Edit) *lint.Fix {
	origin, fix := p.File.Source, &lint.Fix{Title: title}
	arrival, err := arrive(p, &source.File{Path: origin.Path, Text: value}, doc.ParseJSON(value).Root, to)
	if err != nil {
		fix.Declined = err.Error()
		return fix
	}
	if arrival.Op == lint.Create {
		arrival.Base = origin
	}
	fix.Changes = []lint.Change{arrival, {Op: lint.Edit, Path: origin.Path, Base: origin, Edits: edits}}
	return fix
}
