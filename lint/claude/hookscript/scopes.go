package hookscript

// scope holds the variables of a module, a function or a block.
type scope struct {
	object
	parent *scope
	made   int32
	// isBlock marks one that JavaScript's "var" passes over.
	isBlock bool
	// shared are the names that Python's "global" or "nonlocal" declares.
	shared []string
}

func (m *machine) newScope(parent *scope) *scope { return &scope{parent: parent, made: m.tick()} }

func (s *scope) lookup(name string) *cell {
	for ; s != nil; s = s.parent {
		if c := s.find(name); c != nil {
			return c
		}
	}
	return nil
}

// declare returns the scope's own variable of that name.
func (s *scope) declare(name string) *cell {
	c := s.find(name)
	if c == nil {
		c = &cell{made: s.made}
		s.members = append(s.members, member{key: name, cell: c})
	}
	return c
}

// assign is set for a variable, whose new value may take the place of one that was sought in vain.
func (m *machine) assign(c *cell, v *value) {
	if v = replacing(c.value, v); v.kind == numberKind && v.when == nil {
		v = m.chosen(v)
	}
	m.set(c, v)
}
