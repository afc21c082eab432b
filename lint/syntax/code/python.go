package code

// ParsePython reads Python 3. Its error is a *SyntaxError or ErrUnread.
func ParsePython(text string) (*Program, error) {
	p, program := &python{}, &Program{}
	err := p.run(text, func() {
		(&pythonLexer{lexer: lexer{parser: &p.parser}}).all()
		program.Body = p.statementsUntil(endToken)
	})
	return program, err
}

type python struct{ parser }

func (p *python) statementsUntil(end tokenKind) *Node {
	start, mark := p.peek().start, len(p.pending)
	for p.peek().kind != end {
		p.statement()
	}
	return p.gather(Block, "", start, mark)
}

// suite reads a colon and the block after it.
func (p *python) suite() *Node {
	p.descend()
	defer func() { p.depth-- }()
	if t := p.peek(); t.kind == newlineToken {
		p.failAt(int(p.tokens[p.at-1].start), int(t.start), `a ":" is missing at the end of the line`)
	}
	p.expect(":")
	if t := p.peek(); t.kind != newlineToken {
		mark := len(p.pending)
		p.simpleStatements()
		return p.gather(Block, "", t.start, mark)
	}
	p.at++
	if p.peek().kind != indentToken {
		p.failAt(int(p.peek().start), int(p.peek().end), "an indented block is missing")
	}
	p.at++
	block := p.statementsUntil(dedentToken)
	p.at++
	return block
}

// statement pushes the statements of a line, or a compound one.
func (p *python) statement() {
	t := p.peek()
	switch t.text {
	case "if":
		p.push(p.ifStatement())
	case "while", "for":
		p.loop()
	case "try":
		p.push(p.tryStatement())
	case "with":
		p.with()
	case "def", "class", "@":
		p.push(p.definition())
	case "async":
		p.at++
		if !p.is("def") && !p.is("for") && !p.is("with") {
			p.unexpected()
		}
		p.statement()
	default:
		if t.text == "match" && p.lineEndsInColon() {
			p.push(p.match())
		} else {
			p.simpleStatements()
		}
	}
}

func (p *python) lineEndsInColon() bool {
	at := p.at
	for p.tokens[at].kind != newlineToken && p.tokens[at].kind != endToken {
		at++
	}
	return p.tokens[at-1].text == ":"
}

func (p *python) ifStatement() *Node {
	start := p.next().start
	condition, then := p.expression(), p.suite()
	var otherwise *Node
	if p.is("elif") {
		otherwise = p.ifStatement()
	} else if p.accept("else") {
		otherwise = p.suite()
	}
	return p.node(If, "", start, condition, then, otherwise)
}

func (p *python) loop() {
	keyword := p.next()
	var target *Node
	if keyword.text == "for" {
		target = p.tuple(p.target)
		p.expect("in")
	}
	subject, body := p.tuple(p.starred), p.suite()
	p.push(p.node(Loop, "", keyword.start, target, subject, body))
	if start := p.peek().start; p.accept("else") {
		otherwise := p.suite()
		p.push(p.node(If, "", start, p.node(Other, "", start), otherwise, nil))
	}
}

func (p *python) tryStatement() *Node {
	keyword := p.next()
	body, mark := p.suite(), len(p.pending)
	p.pending = append(p.pending, nil, nil)
	for t := p.peek(); p.accept("except"); t = p.peek() {
		p.accept("*")
		from, catches := p.at, CatchesExit
		if !p.is(":") {
			p.tuple(p.expression)
			catches = ""
		}
		for _, named := range p.tokens[from:p.at] {
			if named.text == "BaseException" || named.text == "SystemExit" {
				catches = CatchesExit
			}
		}
		var target *Node
		if p.accept("as") {
			target = p.name(Name)
		}
		handler := p.suite()
		p.push(p.node(Catch, catches, t.start, target, handler))
	}
	if p.accept("else") {
		otherwise := p.suite()
		body = p.node(Block, "", body.start, body, otherwise)
	}
	var final *Node
	if p.accept("finally") {
		final = p.suite()
	} else if len(p.pending) == mark+2 {
		p.failAt(int(keyword.start), int(keyword.end), `"try" has neither "except" nor "finally"`)
	}
	p.pending[mark], p.pending[mark+1] = body, final
	return p.gather(Try, "", keyword.start, mark)
}

func (p *python) with() {
	p.at++
	item := func() *Node {
		value := p.starred()
		if !p.accept("as") {
			return value
		}
		target := p.target()
		return p.node(Assign, "=", value.start, target, value)
	}
	if p.is("(") && p.tokens[p.peek().match+1].text == ":" && !p.holdsFor() {
		p.at++
		p.items(")", item)
	} else {
		for p.push(item()); p.accept(","); {
			p.push(item())
		}
	}
	p.push(p.suite())
}

// holdsFor reports whether the bracket at hand is a comprehension's.
func (p *python) holdsFor() bool {
	for at := p.at + 1; at < int(p.peek().match); at = max(at, int(p.tokens[at].match)) + 1 {
		if p.tokens[at].text == "for" {
			return true
		}
	}
	return false
}

// match keeps the patterns that are strings. Any other may match or not.
func (p *python) match() *Node {
	start, mark := p.next().start, len(p.pending)
	p.push(p.tuple(p.starred))
	p.expect(":")
	p.expectKind(newlineToken)
	p.expectKind(indentToken)
	for t := p.peek(); p.accept("case"); t = p.peek() {
		values, plain := len(p.pending), true
		for !p.is(":") && p.peek().kind != newlineToken {
			switch isAlone := p.ahead(1).text == ":" && p.tokens[p.at-1].text == "case"; {
			case p.peek().kind == stringToken:
				p.push(p.strings())
			case p.accept("|"), isAlone && p.accept("_"):
			default:
				plain = false
				p.skip()
			}
		}
		if !plain {
			p.pending = append(p.pending[:values], p.node(Other, "", t.start))
		}
		list, body := p.gather(List, "", t.start, values), p.suite()
		p.push(p.node(Case, "", t.start, list, body))
	}
	p.expectKind(dedentToken)
	return p.gather(Switch, "match", start, mark)
}

func (p *python) definition() *Node {
	start, decorator := p.peek().start, ""
	for p.accept("@") {
		name := p.expression()
		if name.Kind == Name && (name.Text == StaticMethod || name.Text == ClassMethod) && decorator == "" {
			decorator = name.Text
		} else {
			decorator = Decorated
		}
		p.expectKind(newlineToken)
	}
	p.accept("async")
	isClass := p.accept("class")
	if !isClass {
		p.expect("def")
	}
	name, mark := p.name(Name), len(p.pending)
	if p.is("[") {
		p.skip()
	}
	kind := Class
	if !isClass {
		kind = Function
		p.expect("(")
		p.items(")", func() *Node { return p.parameter(true) })
		if p.accept("->") {
			p.expression()
		}
	} else if p.accept("(") {
		p.items(")", p.argument)
	}
	head, body := p.gather(List, "", start, mark), p.suite()
	return p.node(Assign, "=", start, name, p.node(kind, decorator, start, head, body))
}

func (p *python) parameter(annotated bool) *Node {
	t := p.peek()
	spread := p.accept("*") || p.accept("**") || p.accept("/")
	if spread && p.peek().kind != nameToken {
		return nil
	}
	name := p.name(Name)
	if annotated && p.accept(":") {
		p.starred()
	}
	if spread {
		return p.node(Spread, t.text, t.start, name)
	}
	if p.accept("=") {
		value := p.expression()
		return p.node(Default, "", t.start, name, value)
	}
	return name
}

func (p *python) simpleStatements() {
	for p.simpleStatement(); p.accept(";") && p.peek().kind != newlineToken; {
		p.simpleStatement()
	}
	p.expectKind(newlineToken)
}

func (p *python) atEnd() bool { return p.peek().kind == newlineToken || p.is(";") }

func (p *python) simpleStatement() {
	t, mark := p.peek(), len(p.pending)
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
		for p.push(p.name(Name)); p.accept(","); {
			p.push(p.name(Name))
		}
		p.push(p.gather(Global, "", t.start, mark))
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

func (p *python) assignments() *Node {
	left := p.tuple(p.starred)
	if p.accept(":") {
		p.expression()
		if !p.is("=") { // it may declare a field of a data class
			return p.assignment("=", left, p.node(Other, "", left.start))
		}
	}
	if !isAssignment(p.peek()) {
		return left
	}
	p.descend()
	operator := p.next().text
	value := p.assignments()
	p.depth--
	return p.assignment(operator, left, value)
}

// imports pushes an Assign for each name. A star is assigned to the name "*".
func (p *python) imports() {
	start := p.peek().start
	if p.accept("import") {
		for more := true; more; more = p.accept(",") {
			from := p.at
			target, module := p.name(Name), p.dotted(from)
			if p.accept("as") {
				target = p.name(Name)
			} else {
				module = target.Text
			}
			p.push(p.node(Assign, "=", start, target, p.node(Import, module, start)))
		}
		return
	}
	from := p.at + 1
	for p.at++; p.is(".") || p.is("..."); {
		p.at++
	}
	if !p.is("import") {
		p.expectKind(nameToken)
	}
	name := p.dotted(from)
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
	for p.push(item()); p.accept(","); {
		p.push(item())
	}
}

// dotted reads the rest of a module's name, and gives all of it from that token on.
func (p *python) dotted(from int) string {
	for p.accept(".") {
		p.expectKind(nameToken)
	}
	return p.text[min(p.tokens[from].start, p.tokens[p.at-1].end):p.tokens[p.at-1].end]
}
