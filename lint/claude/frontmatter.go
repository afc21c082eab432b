package claude

// readFrontMatter sets Front and Tree.
func (f *File) readFrontMatter() {}
