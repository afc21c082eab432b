package claude

// Style is the view of an output style.
type Style struct{}

func (f *File) readStyle() {}
