package code

import (
	"slices"
	"strings"
)

// annotation skips the "?" and the type after a name in TypeScript.
func (p *jsParser) annotation() {
	if !p.typed {
		return
	}
	if !p.accept("?") {
		p.accept("!")
	}
	if p.accept(":") {
		p.expectType()
	}
}

func (p *jsParser) expectType() {
	if !p.skipType() {
		p.unexpected()
	}
}

func (p *jsParser) skipModifiers() {
	for more := p.typed; more; {
		more = p.acceptModifier("public", "private", "protected", "readonly", "abstract", "override", "declare")
	}
}

// parameterProperty skips the modifiers of a constructor's parameter, which make it a member too.
func (p *jsParser) parameterProperty() {
	before := p.pos
	p.skipModifiers()
	if t := p.peek(); p.pos > before {
		member := p.node(Member, ".", t.start, p.node(Name, "this", t.start), p.node(String, t.text, t.start))
		p.properties = append(p.properties, p.assignment("=", member, p.node(Name, t.text, t.start)))
	}
}

// typeDeclaration parses an enum, or skips a statement that only declares types. It reports whether there was one.
func (p *jsParser) typeDeclaration() bool {
	if following := p.ahead(1); following.kind != nameToken || following.afterNewline {
		return false
	}
	switch keyword := p.peek().text; {
	case keyword == "abstract":
		p.pos++
		return false
	case keyword == "type":
		p.pos += 2
		if p.is("<") {
			p.skipTypeArguments()
		}
		p.expect("=")
		p.expectType()
	case keyword == "enum", keyword == "const" && p.ahead(1).text == "enum":
		p.push(p.enum())
	case keyword == "interface", keyword == "namespace", keyword == "declare":
		for p.pos++; !p.is("{") && !p.is(";") && (keyword != "declare" || !p.peek().afterNewline); {
			if !p.is("<") || !p.skipTypeArguments() {
				p.skip()
			}
		}
		if p.is("{") {
			p.skip()
		}
	default:
		return false
	}
	return true
}

// enum declares an object with the members that are given a value. Those that are counted are left unknown.
func (p *jsParser) enum() *Node {
	start, mark := p.peek().start, len(p.stack)
	p.accept("const")
	p.expect("enum")
	name := p.name(Name)
	p.expect("{")
	p.push(p.node(Spread, "", start, p.node(Unknown, "", start)))
	p.items("}", func() *Node {
		key, _ := p.key()
		if !p.accept("=") {
			return nil
		}
		return p.node(Pair, "", key.start, key, p.expression())
	})
	return p.node(Declare, "var", start, name, p.nodeFromStack(Object, "", start, mark))
}

// skipType skips a type, and reports whether there was one.
func (p *jsParser) skipType() bool {
	for conditions := 0; ; {
		if !p.accept("|") {
			p.accept("&")
		}
		if !p.skipSimpleType() {
			return false
		}
		switch t := p.peek(); {
		case t.text == "|", t.text == "&", t.text == "is" && !t.afterNewline:
		case t.text == "extends":
			conditions++
		case t.text == "?" && conditions > 0:
		case t.text == ":" && conditions > 0:
			conditions--
		default:
			return true
		}
		p.pos++
	}
}

func (p *jsParser) skipSimpleType() bool {
	for more := true; more; {
		more = p.is("<") && p.skipTypeArguments() || p.is("(") && p.skipSignature() || p.accept("-") ||
			p.accept("keyof") || p.accept("typeof") || p.accept("readonly") || p.accept("new") ||
			p.acceptModifier("infer", "unique", "asserts")
	}
	switch t := p.peek(); {
	case t.closer > 0:
		p.skip()
	case t.kind == operatorToken, t.kind == endToken:
		return false
	default:
		p.pos++
		if t.text == "import" && p.is("(") {
			p.skip()
		}
	}
	for !p.peek().afterNewline {
		switch {
		case p.is(".") && p.ahead(1).kind == nameToken:
			p.pos += 2
		case p.is("["):
			p.skip()
		case !p.is("<") || !p.skipTypeArguments():
			return true
		}
	}
	return true
}

// skipSignature skips the parameters and the arrow of a function's type, if the current parenthesis starts one.
func (p *jsParser) skipSignature() bool {
	after := int(p.peek().closer) + 1
	if p.tokens[after].text != "=>" || p.ahead(1).text == "(" {
		return false
	}
	p.pos = after + 1
	return true
}

// skipTypeArguments passes from "<" to its ">", unless something that no type holds comes first.
func (p *jsParser) skipTypeArguments() bool {
	const longest = 200
	depth := 0
	for at, count := p.pos, 0; count < longest; at, count = max(at, int(p.tokens[at].closer))+1, count+1 {
		switch t := &p.tokens[at]; {
		case t.kind == endToken:
			return false
		case t.kind != operatorToken, t.closer > 0:
		case t.text == "<":
			depth++
		case strings.Trim(t.text, ">") == "":
			depth -= len(t.text)
			if depth <= 0 {
				p.pos = at + 1
				return true
			}
		case !slices.Contains([]string{",", ".", "|", "&", "?", ":", "=", "=>", "-"}, t.text):
			return false
		}
	}
	return false
}

// skipCallTypes skips the type arguments of a call such as f<T>(). It consumes nothing before a comparison.
func (p *jsParser) skipCallTypes() bool {
	from := p.pos
	if p.skipTypeArguments() && (p.is("(") || p.peek().kind == templateToken) {
		return true
	}
	p.pos = from
	return false
}
