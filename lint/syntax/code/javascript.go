package code

import (
	"errors"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// ParseJavaScript reads JavaScript, or with typed TypeScript. Its error is a *SyntaxError or ErrUnread.
func ParseJavaScript(text string, typed bool) (*Program, error) {
	p, lexed := &javascript{typed: typed, program: &Program{}}, false
	err := p.run(text, func() {
		p.lex()
		lexed = true
		for p.peek().kind != endToken {
			p.statement()
		}
		p.program.Body = p.gather(Block, "", 0, 0)
	})
	if _, failed := errors.AsType[*SyntaxError](err); failed && !isRefused(text, typed, lexed) {
		err = ErrUnread
	}
	return p.program, err
}

// isRefused gives a second opinion on a text that failed, since this parser does not know every form. The library's
// takes no types, so of TypeScript only the tokens and brackets are held against a text.
func isRefused(text string, typed, lexed bool) bool {
	if typed {
		return !lexed
	}
	refuses := func(options js.Options) bool {
		_, err := js.Parse(withoutShebang(text), options)
		_, isSyntax := errors.AsType[*parse.Error](err)
		return isSyntax
	}
	return refuses(js.Options{}) && refuses(js.Options{Inline: true})
}

type javascript struct {
	parser
	program *Program
	typed   bool
	// inLoopHead means that "in" ends an expression.
	inLoopHead bool
	// functions counts those around the token at hand.
	functions int
	// properties are the assignments that the parameters just read stand for.
	properties []*Node
}

func (p *javascript) block() *Node {
	start, mark := p.peek().start, len(p.pending)
	for p.expect("{"); !p.accept("}"); {
		p.statement()
	}
	return p.gather(Block, "", start, mark)
}

// body reads one statement as a node.
func (p *javascript) body() *Node {
	if p.is("{") {
		return p.block()
	}
	start, mark := p.peek().start, len(p.pending)
	p.statement()
	return p.gather(Block, "", start, mark)
}

func (p *javascript) atEnd() bool {
	t := p.peek()
	return t.text == ";" || t.text == "}" || t.afterNewline || t.kind == endToken
}

func (p *javascript) end() {
	if !p.atEnd() {
		p.unexpected()
	}
	p.accept(";")
}

func (p *javascript) parenthesized() *Node {
	p.expect("(")
	value := p.sequence()
	p.expect(")")
	return value
}

// statement pushes what one statement comes to.
func (p *javascript) statement() {
	p.descend()
	defer func() { p.depth-- }()
	t, following := p.peek(), p.ahead(1)
	if p.typed && p.typeDeclaration() {
		return
	}
	switch t.text {
	case ";":
		p.at++
	case "{":
		p.push(p.block())
	case "if":
		p.push(p.ifStatement())
	case "for":
		p.forStatement()
	case "while":
		p.at++
		condition, body := p.parenthesized(), p.body()
		p.push(p.node(Loop, "", t.start, nil, condition, body))
	case "do":
		p.at++
		body := p.body()
		p.expect("while")
		condition := p.parenthesized()
		p.push(p.node(Loop, "", t.start, nil, p.node(Other, "", t.start), p.node(Block, "", t.start, body, condition)))
	case "switch":
		p.push(p.switchStatement())
	case "try":
		p.push(p.tryStatement())
	case "return", "throw", "break", "continue":
		p.push(p.jump())
	case "export":
		p.export()
	default:
		switch {
		case t.text == "import" && following.text != "(" && following.text != ".":
			p.imports()
		case t.text == "function", t.text == "class", t.text == "async" && following.text == "function":
			p.push(p.definition())
		case p.startsDeclaration():
			p.declarations()
			p.end()
		case t.kind == nameToken && following.text == ":":
			p.at += 2
			p.statement()
		default:
			p.push(p.sequence())
			p.end()
		}
	}
}

// definition declares a function or a class.
func (p *javascript) definition() *Node {
	name := "default"
	for by := range 4 {
		if t := p.ahead(by); t.text == "(" || t.text == "{" || t.text == "extends" {
			break
		} else if t.kind == nameToken && t.text != "async" && t.text != "function" && t.text != "class" {
			name = t.text
			break
		}
	}
	value := p.primary()
	if value.Kind == Other { // an overload
		return nil
	}
	return p.node(Declare, "hoisted", value.start, p.node(Name, name, value.start), value)
}

func (p *javascript) startsDeclaration() bool {
	following := p.ahead(1)
	isName := following.kind == nameToken && following.text != "in"
	startsTarget := isName || following.text == "{" || following.text == "["
	return (p.is("const") || p.is("let") || p.is("var")) && startsTarget
}

func (p *javascript) declarations() {
	keyword := p.next()
	for more := true; more; more = p.accept(",") {
		target := p.pattern()
		p.annotation()
		var value *Node
		if p.accept("=") {
			value = p.expression()
		}
		p.push(p.node(Declare, keyword.text, target.start, target, value))
	}
}

// pattern reads a name, or a list or an object that takes a value apart.
func (p *javascript) pattern() *Node {
	if p.is("{") || p.is("[") {
		return p.primary()
	}
	return p.name(Name)
}

func (p *javascript) ifStatement() *Node {
	start := p.next().start
	condition, then := p.parenthesized(), p.body()
	var otherwise *Node
	if p.accept("else") {
		if p.is("if") {
			otherwise = p.ifStatement()
		} else {
			otherwise = p.body()
		}
	}
	return p.node(If, "", start, condition, then, otherwise)
}

func (p *javascript) forStatement() {
	start, mark := p.next().start, len(p.pending)
	p.accept("await")
	p.expect("(")
	p.inLoopHead = true
	if p.startsDeclaration() {
		p.declarations()
	} else if !p.is(";") {
		p.push(p.sequence())
	}
	p.inLoopHead = false
	if overKeys := p.is("in"); len(p.pending) == mark+1 && (p.accept("of") || p.accept("in")) {
		target, subject := p.pending[mark], p.sequence()
		p.pending = p.pending[:mark]
		if overKeys {
			subject = p.node(Other, "", subject.start, subject)
		}
		p.expect(")")
		body := p.body()
		p.push(p.node(Block, "", start, p.node(Loop, "", start, target, subject, body)))
		return
	}
	clause := func(closer string) *Node {
		value := p.node(Other, "", start)
		if !p.is(closer) {
			value = p.sequence()
		}
		p.expect(closer)
		return value
	}
	p.expect(";")
	condition, step := clause(";"), clause(")")
	body := p.body()
	p.push(p.node(Loop, "", start, nil, condition, p.node(Block, "", start, body, step)))
	p.push(p.gather(Block, "", start, mark))
}

func (p *javascript) switchStatement() *Node {
	start, mark := p.next().start, len(p.pending)
	p.push(p.parenthesized())
	for p.expect("{"); !p.accept("}"); {
		t, inner := p.peek(), len(p.pending)
		if !p.accept("default") {
			p.expect("case")
			p.push(p.sequence())
		}
		values := p.gather(List, "", t.start, inner)
		for p.expect(":"); !p.is("case") && !p.is("default") && !p.is("}"); {
			p.statement()
		}
		body := p.gather(Block, "", t.start, inner)
		p.push(p.node(Case, "", t.start, values, body))
	}
	return p.gather(Switch, "", start, mark)
}

func (p *javascript) tryStatement() *Node {
	start := p.next().start
	body := p.block()
	var catch, final, target *Node
	if t := p.peek(); p.accept("catch") {
		if p.accept("(") {
			target = p.pattern()
			p.annotation()
			p.expect(")")
		}
		handler := p.block()
		catch = p.node(Catch, "", t.start, target, handler)
	}
	if catch == nil || p.is("finally") {
		p.expect("finally")
		final = p.block()
	}
	if catch == nil {
		return p.node(Try, "", start, body, final)
	}
	return p.node(Try, "", start, body, final, catch)
}

func (p *javascript) jump() *Node {
	t := p.next()
	var value *Node
	if !p.atEnd() {
		value = p.sequence()
	}
	defer p.end()
	switch t.text {
	case "return":
		return p.node(Return, "", t.start, value)
	case "throw":
		return p.node(Throw, "", t.start, value)
	case "break":
		return p.node(Break, "", t.start)
	}
	return p.node(Continue, "", t.start)
}

func (p *javascript) moduleKeyword() int32 {
	keyword := p.leaf(Other, p.peek().text)
	if p.program.ModuleSyntax == nil {
		p.program.ModuleSyntax = keyword
	}
	return keyword.start
}

// imports pushes a Declare for each name.
func (p *javascript) imports() {
	start, mark := p.moduleKeyword(), len(p.pending)
	module := p.node(Import, "", start)
	declare := func(name, value *Node) *Node { return p.node(Declare, "hoisted", start, name, value) }
	if p.typed && p.ahead(1).text != "from" {
		p.accept("type")
	}
	for p.peek().kind != stringToken && (!p.is("from") || p.ahead(1).kind != stringToken) {
		switch {
		case p.accept(","), p.accept("*"), p.accept("as"):
		case p.accept("{"):
			p.items("}", func() *Node {
				key, name := p.renaming()
				return declare(name, p.node(Member, ".", start, module, key))
			})
		case p.tokens[p.at-1].text == "as":
			p.push(declare(p.name(Name), module))
		default:
			name := p.name(Name)
			p.push(declare(name, p.node(Member, ".", start, module, p.node(String, "default", start))))
		}
	}
	p.moduleName(module)
	if len(p.pending) == mark {
		p.push(module)
	}
}

func (p *javascript) moduleName(module *Node) {
	p.accept("from")
	t := p.expectKind(stringToken)
	module.Text, module.start, module.end = p.text[t.start+1:t.end-1], t.start, t.end
	if (p.is("with") || p.is("assert")) && p.ahead(1).text == "{" {
		p.at++
		p.skip()
	}
	p.end()
}

// renaming reads "a" or "a as b".
func (p *javascript) renaming() (key, name *Node) {
	if p.typed && p.ahead(1).kind == nameToken && p.ahead(1).text != "as" {
		p.accept("type")
	}
	key = p.name(String)
	if p.accept("as") {
		return key, p.name(Name)
	}
	return key, p.node(Name, key.Text, key.start)
}

// export declares what is exported: a module is taken to offer all its names.
func (p *javascript) export() {
	start := p.moduleKeyword()
	if p.typed && (p.ahead(1).text == "{" || p.ahead(1).text == "*") {
		p.accept("type")
	}
	switch {
	case p.is("*"), p.is("{") && p.tokens[p.peek().match+1].text == "from":
		for !p.is("from") || p.ahead(1).kind != stringToken {
			p.next()
		}
		p.moduleName(p.node(Import, "", start))
	case p.accept("{"):
		p.items("}", func() *Node {
			key, name := p.renaming()
			if key.Text == name.Text {
				return nil
			}
			return p.node(Declare, "const", start, name, p.node(Name, key.Text, start))
		})
		p.end()
	case p.accept("default"):
		if p.is("function") || p.is("class") || p.is("async") && p.ahead(1).text == "function" {
			if definition := p.definition(); definition != nil {
				p.push(definition)
				p.push(p.node(Declare, "const", start, p.node(Name, "default", start), definition.Kids[0]))
			}
			return
		}
		value := p.expression()
		p.push(p.node(Declare, "const", start, p.node(Name, "default", start), value))
		p.end()
	default:
		p.statement()
	}
}
