package claude

// Marketplace is the view of a catalogue.
type Marketplace struct{}

func (f *File) readMarketplace() {}
