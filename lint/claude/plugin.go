package claude

// Plugin is the view of a manifest.
type Plugin struct{}

func (f *File) readPlugin() {}
