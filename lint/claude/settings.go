package claude

// Settings is the view of a settings file.
type Settings struct{}

func (f *File) readSettings() {}

// SettingsFiles lists the settings files that load, strongest first.
func (p *Project) SettingsFiles() []*File { return nil }
