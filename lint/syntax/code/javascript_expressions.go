package code

// sequence reads expressions between commas, whose value is not followed.
func (p *javascript) sequence() *Node {
	first := p.expression()
	if !p.is(",") {
		return first
	}
	mark := len(p.pending)
	for p.push(first); p.accept(","); {
		p.push(p.expression())
	}
	return p.gather(Other, "", first.start, mark)
}

func (p *javascript) expression() *Node {
	p.descend()
	defer func() { p.depth-- }()
	if p.startsArrow() {
		return p.arrow()
	}
	left := p.operation(0)
	switch {
	case p.accept("?"):
		then := p.expression()
		p.expect(":")
		other := p.expression()
		return p.node(Choose, "", left.start, left, then, other)
	case isAssignment(p.peek()):
		operator := p.next().text
		return p.assignment(operator, left, p.expression())
	}
	return left
}

func (p *javascript) startsArrow() bool {
	from := p.at
	defer func() { p.at = from }()
	if p.is("async") && p.ahead(1).text != "=>" {
		p.at++
	}
	if p.peek().kind == nameToken {
		return p.ahead(1).text == "=>"
	}
	if p.typed && p.is("<") && !p.skipTypeArguments() || !p.is("(") {
		return false
	}
	p.skip()
	if p.typed && p.accept(":") && !p.skipType() {
		return false
	}
	return p.is("=>")
}

func (p *javascript) arrow() *Node {
	start := p.peek().start
	if p.ahead(1).text != "=>" {
		p.accept("async")
	}
	var parameters, body *Node
	if p.peek().kind == nameToken {
		name := p.name(Name)
		parameters = p.node(List, "", start, name)
	} else {
		parameters = p.parameters()
	}
	p.functions++
	defer func() { p.functions-- }()
	p.expect("=>")
	if p.is("{") {
		body = p.block()
	} else {
		value := p.expression()
		body = p.node(Return, "", value.start, value)
	}
	return p.node(Function, "=>", start, parameters, body)
}

// parameters reads a function's parameters and its types.
func (p *javascript) parameters() *Node {
	start, mark := p.peek().start, len(p.pending)
	if p.typed && p.is("<") {
		p.skipTypeArguments()
	}
	p.expect("(")
	p.items(")", func() *Node {
		p.parameterProperty()
		t := p.peek()
		spread := p.accept("...")
		target := p.pattern()
		p.annotation()
		if spread {
			return p.node(Spread, "", t.start, target)
		}
		if p.accept("=") {
			value := p.expression()
			return p.node(Default, "", t.start, target, value)
		}
		return target
	})
	list := p.gather(List, "", start, mark)
	p.annotation()
	return list
}

// function reads from the parameters on. A signature without a body is Other.
func (p *javascript) function(start int32) *Node {
	parameters := p.parameters()
	properties := p.properties
	p.properties = nil
	if p.typed && !p.is("{") {
		return p.node(Other, "", start)
	}
	p.functions++
	body := p.block()
	p.functions--
	if properties != nil {
		body.Kids = append(properties, body.Kids...)
	}
	return p.node(Function, "", start, parameters, body)
}

const (
	javascriptOr = iota + 1
	javascriptAnd
	javascriptBits
	javascriptEquality
	javascriptComparison
	javascriptSum
	javascriptProduct
)

func (p *javascript) strength() int {
	switch t := p.peek(); t.text {
	case "||", "??":
		return javascriptOr
	case "&&":
		return javascriptAnd
	case "|", "^", "&":
		return javascriptBits
	case "==", "===", "!=", "!==":
		return javascriptEquality
	case "<", ">", "<=", ">=", "instanceof":
		return javascriptComparison
	case "in":
		if !p.inLoopHead {
			return javascriptComparison
		}
	case "as", "satisfies":
		if p.typed && !t.afterNewline {
			return javascriptComparison
		}
	case "+", "-", "<<", ">>", ">>>":
		return javascriptSum
	case "*", "/", "%", "**":
		return javascriptProduct
	}
	return 0
}

// operation reads the operators that are stronger than above.
func (p *javascript) operation(above int) *Node {
	left := p.unary()
	for strength := p.strength(); strength > above; strength = p.strength() {
		operator := p.next().text
		if operator != "as" && operator != "satisfies" {
			left = p.binary(operator, left, p.operation(strength))
		} else if !p.skipType() {
			p.unexpected()
		}
	}
	return left
}

func (p *javascript) unary() *Node {
	p.descend()
	defer func() { p.depth-- }()
	t, kind := p.peek(), Other
	switch t.text {
	case "!":
		kind = Not
	case "delete":
		kind = Delete
	case "await":
		if p.functions == 0 {
			p.moduleKeyword()
			p.at--
		}
	case "-", "+", "~", "typeof", "void", "++", "--", "yield":
	default:
		if p.typed && p.is("<") && p.skipTypeArguments() {
			return p.unary()
		}
		value := p.postfix(p.primary(), true)
		if (p.is("++") || p.is("--")) && !p.peek().afterNewline {
			p.at++
			return p.assignment("=", value, p.node(Other, "", t.start))
		}
		return value
	}
	p.at++
	if t.text == "yield" && !p.accept("*") && (p.atEnd() || p.is(")")) {
		return p.node(Other, "yield", t.start)
	}
	switch operand := p.unary(); t.text {
	case "await":
		return operand
	case "++", "--":
		return p.assignment("=", operand, p.node(Other, "", t.start))
	default:
		return p.node(kind, t.text, t.start, operand)
	}
}

// postfix reads the members after a value, and unless it follows "new" its calls.
func (p *javascript) postfix(value *Node, calls bool) *Node {
	for {
		t, mark := p.peek(), len(p.pending)
		switch {
		case t.text == "?." && (p.ahead(1).text == "(" || p.ahead(1).text == "["),
			p.typed && t.text == "!" && !t.afterNewline:
			p.at++
		case p.accept("."), p.accept("?."):
			key := p.name(String)
			value = p.node(Member, ".", value.start, value, key)
		case p.accept("["):
			key := p.sequence()
			p.expect("]")
			value = p.node(Member, "", value.start, value, key)
		case calls && p.accept("("):
			p.push(value)
			p.items(")", p.element)
			value = p.gather(Call, "", value.start, mark)
		case t.kind == templateToken:
			text := p.template()
			value = p.node(Call, "", value.start, value, text)
		case p.typed && t.text == "<" && p.skipCallTypes():
		default:
			return value
		}
	}
}

// element reads an argument or an item, within which "in" is an operator again.
func (p *javascript) element() *Node {
	outer := p.inLoopHead
	p.inLoopHead = false
	defer func() { p.inLoopHead = outer }()
	switch t := p.peek(); {
	case t.text == ",":
		return p.node(Other, "", t.start)
	case p.accept("..."):
		value := p.expression()
		return p.node(Spread, "", t.start, value)
	}
	return p.expression()
}

func (p *javascript) primary() *Node {
	t, mark := p.peek(), len(p.pending)
	switch t.kind {
	case stringToken:
		return p.piece(p.text[t.start+1 : t.end-1])
	case numberToken:
		return p.leaf(Number, p.text[t.start:t.end])
	case patternToken:
		return p.leaf(Other, "")
	case templateToken:
		return p.template()
	}
	switch t.text {
	case "(":
		p.at++
		p.items(")", p.element)
		if len(p.pending) != mark+1 {
			return p.gather(Other, "", t.start, mark)
		}
		inner := p.pending[mark]
		p.pending = p.pending[:mark]
		return inner
	case "[":
		p.at++
		p.items("]", p.element)
		return p.gather(List, "", t.start, mark)
	case "{":
		p.at++
		p.items("}", p.property)
		return p.gather(Object, "", t.start, mark)
	case "true", "false", "null", "undefined":
		return p.leaf(Constant, t.text)
	case "class":
		return p.class()
	case "new":
		return p.construction()
	case "if", "else", "for", "while", "return", "const", "var", "try", "catch", "switch", "case":
		p.unexpected()
	}
	if t.text == "async" && p.ahead(1).text == "function" {
		p.at++
	}
	if !p.accept("function") {
		return p.name(Name)
	}
	p.accept("*")
	if p.peek().kind == nameToken {
		p.at++
	}
	return p.function(t.start)
}

func (p *javascript) construction() *Node {
	p.descend()
	start, mark := p.next().start, len(p.pending)
	if p.is(".") {
		p.depth--
		return p.node(Other, "", start)
	}
	p.push(p.postfix(p.primary(), false))
	if p.accept("(") {
		p.items(")", p.element)
	}
	p.depth--
	return p.gather(Call, "new", start, mark)
}

func (p *javascript) template() *Node {
	start, mark := p.next().start, len(p.pending)
	for p.peek().kind != templateEndToken {
		if t := p.peek(); t.kind == pieceToken {
			p.push(p.piece(p.text[t.start:t.end]))
			continue
		}
		p.expect("${")
		p.push(p.sequence())
		p.expect("}")
	}
	p.at++
	return p.gather(Template, "", start, mark)
}

// key reads the name of a property or a method, after its modifiers. An accessor is computed when it is read.
func (p *javascript) key() (key *Node, isAccessor bool) {
	for p.accept("*") || p.atModifier("async", "static", "get", "set") {
		if last := p.tokens[p.at-1].text; last == "get" || last == "set" {
			isAccessor = true
		}
		p.skipModifiers()
	}
	switch t := p.peek(); {
	case t.kind == nameToken:
		return p.name(String), isAccessor
	case p.accept("["):
		key = p.expression()
		p.annotation()
		p.expect("]")
		return key, isAccessor
	case t.kind != stringToken && t.kind != numberToken:
		p.unexpected()
	}
	return p.primary(), isAccessor
}

// atModifier reads one of the words, if a name follows it.
func (p *javascript) atModifier(words ...string) bool {
	following := p.ahead(1)
	if following.kind == operatorToken && following.text != "[" && following.text != "*" {
		return false
	}
	for _, word := range words {
		if p.accept(word) {
			return true
		}
	}
	return false
}

func (p *javascript) property() *Node {
	if p.is("...") {
		return p.element()
	}
	isName := p.peek().kind == nameToken
	key, isAccessor := p.key()
	var value *Node
	switch {
	case p.accept(":"):
		value = p.element()
	case p.is("(") || p.is("<"):
		value = p.function(key.start)
		if isAccessor {
			value = p.node(Other, "", key.start)
		}
	case !isName:
		p.unexpected()
	default:
		value = p.node(Name, key.Text, key.start)
		if p.accept("=") {
			value = p.assignment("=", value, p.expression())
		}
	}
	return p.node(Pair, "", key.start, key, value)
}

func (p *javascript) class() *Node {
	p.descend()
	start, mark := p.next().start, len(p.pending)
	for !p.is("{") {
		if p.accept("extends") {
			p.push(p.postfix(p.primary(), true))
		} else if !p.is("<") || !p.skipTypeArguments() {
			p.next()
		}
	}
	bases := p.gather(List, "", start, mark)
	for p.at++; !p.accept("}"); {
		if !p.accept(";") {
			p.push(p.classMember())
		}
	}
	body := p.gather(Block, "", start, mark)
	p.depth--
	return p.node(Class, "", start, bases, body)
}

func (p *javascript) classMember() *Node {
	if p.is("static") && p.ahead(1).text == "{" {
		p.at++
		return p.block()
	}
	p.skipModifiers()
	key, isAccessor := p.key()
	value := p.node(Other, "", key.start)
	p.annotation()
	if p.is("(") || p.is("<") {
		if method := p.function(key.start); !isAccessor {
			value = method
		}
	} else if p.accept("=") {
		value = p.expression()
	}
	return p.node(Declare, "const", key.start, p.node(Name, key.Text, key.start), value)
}
