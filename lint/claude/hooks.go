package claude

// Hooks holds the hooks of a file of any kind.
type Hooks struct{}

func (f *File) readHooks() {}

// Count is the number of handlers that the file declares. It accepts nil.
func (h *Hooks) Count() int { return 0 }
