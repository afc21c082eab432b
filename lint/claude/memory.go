package claude

// Memory is the view of a memory file or rule.
type Memory struct{}

func (f *File) readMemory() {}
