package claude

import "mcplint/lint/doc"

// Marketplace is the view of a catalogue.
type Marketplace struct {
	Name    string
	Entries []*Listing
}

// Listing is one entry of a catalogue.
type Listing struct {
	Node *doc.Node
	Name string
	// Dir is the folder of a local source, or "".
	Dir string
	// Skipped says why the entry cannot be installed, or is "".
	Skipped string
}

func (f *File) readMarketplace() {
	f.Marketplace = &Marketplace{Name: f.Tree.Get("name").Str()}
	for _, node := range f.Tree.Get("plugins").Items() {
		f.Marketplace.Entries = append(f.Marketplace.Entries, &Listing{Node: node, Name: node.Get("name").Str()})
	}
}
