package claude

// Permissions holds the permission rules of a settings file.
type Permissions struct{}

func (f *File) readPermissions() {}

// DenyCount is the number of deny rules that load. It accepts nil.
func (p *Permissions) DenyCount() int { return 0 }
