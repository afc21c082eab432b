package claude

// Skill is what outlives the checks of a skill or command: cloned strings and spans, never nodes.
type Skill struct{}

func (f *File) readSkill() {}
