package code

func (p *pythonParser) simpleStatements() {
	for p.simpleStatement(); p.accept(";") && p.peek().kind != newlineToken; {
		p.simpleStatement()
	}
	p.expectKind(newlineToken)
}

func (p *pythonParser) atEnd() bool { return p.peek().kind == newlineToken || p.is(";") }

func (p *pythonParser) simpleStatement() {
	t, mark := p.peek(), len(p.stack)
	switch {
	case p.accept("pass"):
	case p.is("break"):
		p.push(p.leaf(Break, ""))
	case p.is("continue"):
		p.push(p.leaf(Continue, ""))
	case p.accept("return"), p.accept("raise"):
		var value *Node
		if !p.atEnd() {
			value = p.tuple(p.starred)
		}
		if t.text == "return" {
			p.push(p.node(Return, "", t.start, value))
			return
		}
		if p.accept("from") {
			p.expression()
		}
		p.push(p.node(Throw, "", t.start, value))
	case p.accept("global"), p.accept("nonlocal"):
		p.bareItems(func() *Node { return p.name(Name) })
		p.push(p.nodeFromStack(Global, "", t.start, mark))
	case p.accept("del"):
		targets := p.tuple(p.target)
		p.push(p.node(Delete, "", t.start, targets))
	case p.accept("assert"):
		p.push(p.tuple(p.expression))
	case p.is("import"), p.is("from"):
		p.imports()
	case p.is("type") && p.ahead(1).kind == nameToken && !isPythonKeyword(p.ahead(1).text):
		for !p.atEnd() {
			p.next()
		}
	default:
		p.push(p.assignments())
	}
}

func (p *pythonParser) assignments() *Node {
	left := p.tuple(p.starred)
	if p.accept(":") {
		p.annotation()
		if !p.is("=") { // it may declare a field of a data class
			return p.assignment("=", left, p.node(Unknown, "", left.start))
		}
	}
	if !isAssignment(p.peek()) {
		return left
	}
	p.descend()
	operator := p.next().text
	value := p.assignments()
	p.ascend()
	return p.assignment(operator, left, value)
}

// imports pushes an Assign for each name. A star is assigned to the name "*".
func (p *pythonParser) imports() {
	start := p.peek().start
	if p.accept("import") {
		for more := true; more; more = p.accept(",") {
			from := p.pos
			target, module := p.name(Name), p.dottedName(from)
			if p.accept("as") {
				target = p.name(Name)
			} else {
				module = target.Text
			}
			p.push(p.node(Assign, "=", start, target, p.node(Import, module, start)))
		}
		return
	}
	from := p.pos + 1
	for p.pos++; p.is(".") || p.is("..."); {
		p.pos++
	}
	if !p.is("import") {
		p.expectKind(nameToken)
	}
	name := p.dottedName(from)
	p.importsFuture = p.importsFuture || name == "__future__"
	module := p.node(Import, name, start)
	p.expect("import")
	item := func() *Node {
		if p.is("*") {
			star := p.leaf(Name, "*")
			return p.node(Assign, "=", start, star, module)
		}
		key := p.name(String)
		target := p.node(Name, key.Text, key.start)
		if p.accept("as") {
			target = p.name(Name)
		}
		return p.node(Assign, "=", start, target, p.node(Member, ".", start, module, key))
	}
	if p.accept("(") {
		p.items(")", item)
		return
	}
	p.bareItems(item)
}

// dottedName parses the rest of a module's name, and returns all of it from the token at from.
func (p *pythonParser) dottedName(from int) string {
	for p.accept(".") {
		p.expectKind(nameToken)
	}
	return p.text[min(p.tokens[from].start, p.tokens[p.pos-1].end):p.tokens[p.pos-1].end]
}
