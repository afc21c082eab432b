package code

import "slices"

// JQInput is the Name of what a jq filter is given.
const JQInput = "."

// ParseJQ reads a filter of jq, as leniently as any of its releases. "a | b" is a Binary, and "a as $x" a Declare on
// the left of one. Its error is a *SyntaxError or ErrUnread.
//
// Package gojq is its reference in the tests. Linking that would add a tenth to the time of a typical lint.
func ParseJQ(text string) (filter *Node, err error) {
	p := &jq{}
	err = p.run(text, func() {
		for l := (jqLexer{lexer{parser: &p.parser}}); l.offset < len(text); {
			l.token()
		}
		p.finish()
		if p.is("import") || p.is("include") || p.is("module") {
			panic(unread{})
		}
		filter = p.pipe()
		if p.peek().kind != endToken {
			p.unexpected()
		}
	})
	return filter, err
}

type jq struct{ parser }

// jqLevels has the operators that bind more tightly than a comma, the loosest first.
var jqLevels = [...][]string{
	{"//", "?//"}, {"=", "|=", "+=", "-=", "*=", "/=", "%=", "//="}, {"or"}, {"and"},
	{"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"},
}

func (p *jq) input() *Node { return p.node(Name, JQInput, p.peek().start) }

// unknown is something that is made from the input, in a way that is not followed.
func (p *jq) unknown(start int32) *Node { return p.node(Other, "", start, p.input()) }

// pipe reads a whole filter.
func (p *jq) pipe() *Node { return p.pipeline(true) }

// memberValue reads a filter in an object, where a comma ends it.
func (p *jq) memberValue() *Node { return p.pipeline(false) }

func (p *jq) pipeline(withCommas bool) *Node {
	p.descend()
	defer func() { p.depth-- }()
	p.definitions()
	if p.peek().kind == endToken && (p.at == 0 || p.tokens[p.at-1].text == ";") {
		return p.input()
	}
	left := p.operation(0)
	for withCommas && p.accept(",") {
		left = p.node(Other, "", left.start, left, p.operation(0))
	}
	if !p.accept("|") {
		return left
	}
	return p.node(Binary, "|", left.start, left, p.pipeline(withCommas))
}

// definitions passes over those of functions, whose calls are not followed.
func (p *jq) definitions() {
	for p.accept("def") {
		p.expectKind(nameToken)
		p.arguments()
		p.expect(":")
		p.pipe()
		p.expect(";")
	}
}

func (p *jq) arguments() (filters []*Node) {
	for separator := "("; p.accept(separator); separator = ";" {
		filters = append(filters, p.pipe())
	}
	if filters != nil {
		p.expect(")")
	}
	return filters
}

func (p *jq) operation(level int) *Node {
	if level == len(jqLevels) {
		return p.binding()
	}
	left := p.operation(level + 1)
	for slices.Contains(jqLevels[level], p.peek().text) {
		operator := p.next()
		switch right := p.operation(level + 1); {
		case isAssignment(operator):
			left = p.node(Assign, operator.text, left.start, left, right)
		case level == 0:
			left = p.binary("??", left, right)
		default:
			left = p.binary(operator.text, left, right)
		}
	}
	return left
}

// binding reads a term and, if that is given a name, all that follows.
func (p *jq) binding() *Node {
	term := p.term()
	if !p.accept("as") {
		return term
	}
	declared := p.node(Declare, "", term.start, p.pattern(), term)
	p.expect("|")
	return p.node(Binary, "|", term.start, declared, p.pipe())
}

// pattern reads a variable, or gives Other for a list or an object of them.
func (p *jq) pattern() (target *Node) {
	for more := true; more; more = p.accept("?//") {
		if start := p.peek().start; p.is("[") || p.is("{") {
			p.skip()
			target = p.node(Other, "", start)
		} else {
			p.accept("$")
			target = p.name(Name)
		}
	}
	return target
}

func (p *jq) term() *Node {
	p.descend()
	defer func() { p.depth-- }()
	for term := p.primary(); ; {
		switch t := p.peek(); {
		case p.accept("?"), p.is(".") && p.ahead(1).text == "[" && p.accept("."):
		case t.kind == nameToken && t.text[0] == '.':
			term = p.node(Member, ".", term.start, term, p.leaf(String, t.text[1:]))
		case p.is(".") && p.ahead(1).kind == templateToken:
			p.at++
			term = p.node(Member, "", term.start, term, p.string())
		case p.accept("["):
			term = p.index(term)
		default:
			return term
		}
	}
}

// index reads the rest of [key], [] or [from:to].
func (p *jq) index(owner *Node) *Node {
	var key *Node
	if !p.is("]") && !p.is(":") {
		key = p.pipe()
	}
	isSlice := p.accept(":")
	if isSlice && !p.is("]") {
		p.pipe()
	}
	p.expect("]")
	if key == nil || isSlice {
		return p.node(Other, "", owner.start, owner)
	}
	return p.node(Member, "", owner.start, owner, key)
}

func (p *jq) primary() *Node {
	switch t := p.peek(); {
	case t.kind == numberToken:
		return p.leaf(Number, p.text[t.start:t.end])
	case t.kind == templateToken:
		return p.string()
	case t.kind == nameToken && t.text[0] == '.', p.is(".") && p.ahead(1).kind == templateToken:
		return p.input() // the key is read as a suffix
	case t.kind == nameToken:
		return p.word(p.next())
	case p.is("."):
		return p.leaf(Name, JQInput)
	case p.accept(".."):
		return p.unknown(t.start)
	case p.accept("-"), p.accept("+"), p.accept("$"):
		p.term()
		return p.unknown(t.start)
	case p.is("("):
		return p.parenthesized()
	case p.accept("["):
		mark := len(p.pending)
		if !p.is("]") {
			p.push(p.pipe())
		}
		p.expect("]")
		return p.gather(List, "", t.start, mark)
	case p.accept("{"):
		mark := len(p.pending)
		p.items("}", p.pair)
		return p.gather(Object, "", t.start, mark)
	}
	p.unexpected()
	return nil
}

// word reads what starts with a keyword, a variable, a format or the name of a function.
func (p *jq) word(t *token) *Node {
	switch t.text {
	case "true", "false", "null":
		return p.node(Constant, t.text, t.start)
	case "if":
		return p.conditional(t.start)
	case "try":
		body := p.binding()
		if p.accept("catch") {
			p.binding()
		}
		return body
	case "def":
		p.at--
		return p.pipe()
	case "reduce", "foreach":
		for !p.accept("as") {
			p.skip()
		}
		p.pattern()
		p.arguments()
		return p.unknown(t.start)
	case "label", "break":
		p.pattern()
		return p.unknown(t.start)
	case "then", "elif", "else", "end", "as", "catch", "and", "or":
		p.at--
		p.unexpected()
	}
	if t.text[0] == '@' && p.peek().kind == templateToken {
		p.string()
		return p.unknown(t.start)
	}
	name := p.node(Name, t.text, t.start)
	if arguments := p.arguments(); arguments != nil {
		return p.node(Call, "", t.start, append([]*Node{name}, arguments...)...)
	}
	return name
}

func (p *jq) conditional(start int32) *Node {
	p.descend()
	defer func() { p.depth-- }()
	condition := p.pipe()
	p.expect("then")
	then, otherwise := p.pipe(), p.input()
	if p.accept("elif") {
		return p.node(Choose, "", start, condition, then, p.conditional(p.peek().start))
	}
	if p.accept("else") {
		otherwise = p.pipe()
	}
	p.expect("end")
	return p.node(Choose, "", start, condition, then, otherwise)
}

// pair reads a member of an object. {a} and {$a} stand for {a: .a} and {a: $a}.
func (p *jq) pair() *Node {
	t := p.peek()
	var key *Node
	switch {
	case t.kind == nameToken && t.text[0] == '$' && p.ahead(1).text != ":":
		return p.node(Pair, "", t.start, p.node(String, t.text[1:], t.start), p.name(Name))
	case t.kind == nameToken && isNameByte(t.text[0]):
		key = p.name(String)
	case t.kind == nameToken && t.text[0] != '.', t.kind == templateToken, p.is("("), p.is("$"):
		key = p.primary()
	default:
		p.unexpected()
	}
	if p.accept(":") {
		return p.node(Pair, "", t.start, key, p.memberValue())
	}
	return p.node(Pair, "", t.start, key, p.node(Member, "", t.start, p.input(), key))
}

func (p *jq) string() *Node {
	start, mark := p.next().start, len(p.pending)
	for t := p.peek(); t.kind != templateEndToken; t = p.peek() {
		if t.kind == pieceToken {
			p.push(p.leaf(String, unescape(p.text[t.start:t.end])))
		} else {
			p.push(p.parenthesized())
		}
	}
	p.at++
	template := p.gather(Template, "", start, mark)
	if len(template.Kids) == 1 {
		return template.Kids[0]
	}
	return template
}

func (p *jq) parenthesized() *Node {
	p.expect("(")
	inner := p.pipe()
	p.expect(")")
	return inner
}
