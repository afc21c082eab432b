package claude

// Servers holds the MCP servers of a file of any kind.
type Servers struct{}

func (f *File) readServers() {}

// Count is the number of servers that the file declares. It accepts nil.
func (s *Servers) Count() int { return 0 }
