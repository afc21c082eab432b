package code

import "strings"

func isPythonKeyword(name string) bool {
	switch name {
	case "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except",
		"finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass",
		"raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}

// tuple reads one item, or several between commas without brackets.
func (p *python) tuple(read func() *Node) *Node {
	first := read()
	if !p.is(",") {
		return first
	}
	mark := len(p.pending)
	for p.push(first); p.accept(",") && p.startsExpression(); {
		p.push(read())
	}
	return p.gather(List, "", first.start, mark)
}

func (p *python) startsExpression() bool {
	switch t := p.peek(); t.kind {
	case nameToken:
		return !isPythonKeyword(t.text) || t.text == "not" || t.text == "lambda" || t.text == "await"
	case operatorToken:
		return t.text == "..." || len(t.text) == 1 && strings.ContainsAny(t.text, "([{-+~*")
	default:
		return t.kind == numberToken || t.kind == stringToken || t.kind == templateToken
	}
}

func (p *python) starred() *Node { return p.spreadOr(p.expression) }

// target reads what is assigned to, which ends before an "in".
func (p *python) target() *Node { return p.spreadOr(p.postfix) }

func (p *python) spreadOr(read func() *Node) *Node {
	if t := p.peek(); p.accept("*") || p.accept("**") {
		value := read()
		return p.node(Spread, t.text, t.start, value)
	}
	return read()
}

func (p *python) expression() *Node {
	p.descend()
	defer func() { p.depth-- }()
	t, mark := p.peek(), len(p.pending)
	switch {
	case p.accept("lambda"):
		p.items(":", func() *Node { return p.parameter(false) })
		parameters, value := p.gather(List, "", t.start, mark), p.expression()
		return p.node(Function, "", t.start, parameters, p.node(Return, "", value.start, value))
	case p.accept("yield"):
		p.accept("from")
		if p.startsExpression() {
			p.push(p.tuple(p.starred))
		}
		return p.gather(Other, "yield", t.start, mark)
	}
	value := p.operation(0)
	switch {
	case p.accept(":="):
		return p.assignment("=", value, p.expression())
	case p.accept("if"):
		condition := p.operation(0)
		p.expect("else")
		other := p.expression()
		return p.node(Choose, "", t.start, condition, value, other)
	}
	return value
}

// The strengths of Python's operators. Those of arithmetic are one, since only "+" is followed.
const (
	pythonOr = iota + 1
	pythonAnd
	pythonNot
	pythonComparison
	pythonSum
	pythonProduct
)

func (p *python) strength() int {
	switch p.peek().text {
	case "or":
		return pythonOr
	case "and":
		return pythonAnd
	case "==", "!=", "<", ">", "<=", ">=", "in", "is", "not":
		return pythonComparison
	case "+", "-", "|", "^", "&", "<<", ">>":
		return pythonSum
	case "*", "/", "//", "%", "@", "**":
		return pythonProduct
	}
	return 0
}

// operation reads the operators that are stronger than above.
func (p *python) operation(above int) *Node {
	p.descend()
	var left *Node
	switch t := p.peek(); t.text {
	case "not":
		p.at++
		operand := p.operation(pythonNot)
		left = p.node(Not, "", t.start, operand)
	case "-", "+", "~":
		p.at++
		operand := p.operation(pythonProduct)
		left = p.node(Other, "", t.start, operand)
	case "await":
		p.at++
		left = p.operation(pythonProduct)
	default:
		left = p.postfix()
	}
	for strength := p.strength(); strength > above; strength = p.strength() {
		operator := p.next().text
		negated := operator == "not" || operator == "is" && p.accept("not")
		if operator == "not" {
			p.expect("in")
			operator = "in"
		}
		left = p.binary(operator, left, p.operation(strength))
		if negated {
			left = p.node(Not, "", left.start, left)
		}
	}
	p.depth--
	return left
}

func (p *python) postfix() *Node {
	value := p.atom()
	for {
		switch mark := len(p.pending); {
		case p.accept("."):
			key := p.name(String)
			value = p.node(Member, ".", value.start, value, key)
		case p.accept("("):
			p.push(value)
			p.items(")", p.argument)
			value = p.gather(Call, "", value.start, mark)
		case p.accept("["):
			value = p.subscript(value)
		default:
			return value
		}
	}
}

func (p *python) subscript(object *Node) *Node {
	mark, isSlice := len(p.pending), false
	for p.push(object); !p.accept("]"); {
		if p.accept(":") || p.accept(",") {
			isSlice = true
		} else if p.push(p.starred()); !p.is(":") && !p.is(",") && !p.is("]") {
			p.unexpected()
		}
	}
	if isSlice || len(p.pending) != mark+2 {
		return p.gather(Other, "", object.start, mark)
	}
	return p.gather(Member, "", object.start, mark)
}

func (p *python) argument() *Node {
	if p.peek().kind == nameToken && p.ahead(1).text == "=" {
		key := p.name(String)
		p.at++
		value := p.expression()
		return p.node(Pair, "", key.start, key, value)
	}
	return p.comprehension(p.starred())
}

// comprehension reads the clauses after an element, if there are any, as loops around it.
func (p *python) comprehension(element *Node) *Node {
	if !p.is("for") && !p.is("async") {
		return element
	}
	loops := p.clauses(element)
	return p.node(Other, "", element.start, loops)
}

func (p *python) clauses(element *Node) *Node {
	p.descend()
	defer func() { p.depth-- }()
	p.accept("async")
	switch start := p.peek().start; {
	case p.accept("for"):
		target := p.tuple(p.target)
		p.expect("in")
		subject := p.operation(0)
		body := p.clauses(element)
		return p.node(Loop, "", start, target, subject, body)
	case p.accept("if"):
		condition := p.operation(0)
		body := p.clauses(element)
		return p.node(If, "", start, condition, body, nil)
	}
	return element
}

func (p *python) atom() *Node {
	t, mark := p.peek(), len(p.pending)
	element := func() *Node { return p.comprehension(p.starred()) }
	switch {
	case t.kind == stringToken, t.kind == templateToken:
		return p.strings()
	case t.kind == numberToken:
		return p.leaf(Number, p.text[t.start:t.end])
	case t.text == "True", t.text == "False":
		return p.leaf(Constant, strings.ToLower(t.text))
	case t.text == "None":
		return p.leaf(Constant, "null")
	case t.kind == nameToken && !isPythonKeyword(t.text):
		return p.leaf(Name, t.text)
	case t.text == "...":
		return p.leaf(Other, "")
	case p.accept("("):
		p.items(")", element)
		if len(p.pending) == mark+1 && p.tokens[p.at-2].text != "," {
			inner := p.pending[mark]
			p.pending = p.pending[:mark]
			return inner
		}
		return p.gather(List, "", t.start, mark)
	case t.text == "[" || t.text == "{":
		return p.display()
	}
	p.unexpected()
	return nil
}

// display reads a list, a set or a dictionary.
func (p *python) display() *Node {
	t, mark, kind, closer := p.peek(), len(p.pending), List, "]"
	if t.text == "{" {
		closer = "}"
	}
	p.at++
	if p.is("}") {
		kind = Object
	}
	p.items(closer, func() *Node {
		item := p.starred()
		if closer == "}" && p.accept(":") {
			value := p.expression()
			item, kind = p.node(Pair, "", item.start, item, value), Object
		} else if item.Kind == Spread && item.Text == "**" {
			kind = Object
		}
		if p.is("for") || p.is("async") {
			kind = Other
		}
		return p.comprehension(item)
	})
	return p.gather(kind, "", t.start, mark)
}

// strings reads adjacent strings as one.
func (p *python) strings() *Node {
	start, mark := p.peek().start, len(p.pending)
	for t := p.peek(); t.kind == stringToken || t.kind == templateToken; t = p.peek() {
		if t.kind == stringToken {
			text := p.text[t.start:t.end]
			text = text[strings.IndexAny(text, `"'`):]
			quotes := 1
			if len(text) >= len(`""""""`) && text[1] == text[0] && text[2] == text[0] {
				quotes = len(`"""`)
			}
			p.push(p.piece(text[quotes : len(text)-quotes]))
			continue
		}
		for p.at++; p.peek().kind != templateEndToken; {
			if t := p.peek(); t.kind == pieceToken {
				p.push(p.piece(p.text[t.start:t.end]))
				continue
			}
			p.expect("{")
			p.push(p.comprehension(p.tuple(p.starred)))
			p.expect("}")
		}
		p.at++
	}
	if only := p.pending[mark]; len(p.pending) == mark+1 {
		p.pending = p.pending[:mark]
		return only
	}
	return p.gather(Template, "", start, mark)
}

// piece reads the token at hand as a string with this text.
func (p *parser) piece(text string) *Node {
	if !p.peek().raw {
		text = unescape(text)
	}
	return p.leaf(String, text)
}
