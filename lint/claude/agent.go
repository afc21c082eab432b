package claude

// Agent is the view of a subagent.
type Agent struct{}

func (f *File) readAgent() {}
