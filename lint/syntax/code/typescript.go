package code

import (
	"slices"
	"strings"
)

// annotation passes over the "?" and the type after a name, in TypeScript.
func (p *javascript) annotation() {
	if !p.typed {
		return
	}
	if !p.accept("?") {
		p.accept("!")
	}
	if p.accept(":") && !p.skipType() {
		p.unexpected()
	}
}

func (p *javascript) skipModifiers() {
	for more := p.typed; more; {
		more = p.atModifier("public", "private", "protected", "readonly", "abstract", "override", "declare")
	}
}

// parameterProperty passes over the modifiers of a constructor's parameter, which make it a member too.
func (p *javascript) parameterProperty() {
	before := p.at
	p.skipModifiers()
	if t := p.peek(); p.at > before {
		member := p.node(Member, ".", t.start, p.node(Name, "this", t.start), p.node(String, t.text, t.start))
		p.properties = append(p.properties, p.assignment("=", member, p.node(Name, t.text, t.start)))
	}
}

// typeDeclaration reads an enum, or passes over a statement that only declares types. It reports whether there was one.
func (p *javascript) typeDeclaration() bool {
	if following := p.ahead(1); following.kind != nameToken || following.afterNewline {
		return false
	}
	switch keyword := p.peek().text; {
	case keyword == "abstract":
		p.at++
		return false
	case keyword == "type":
		p.at += 2
		if p.is("<") {
			p.skipTypeArguments()
		}
		p.expect("=")
		if !p.skipType() {
			p.unexpected()
		}
	case keyword == "enum", keyword == "const" && p.ahead(1).text == "enum":
		p.push(p.enum())
	case keyword == "interface", keyword == "namespace", keyword == "declare":
		for p.at++; !p.is("{") && !p.is(";") && (keyword != "declare" || !p.peek().afterNewline); {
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
func (p *javascript) enum() *Node {
	start, mark := p.peek().start, len(p.pending)
	p.accept("const")
	p.expect("enum")
	name := p.name(Name)
	p.expect("{")
	p.push(p.node(Spread, "", start, p.node(Other, "", start)))
	p.items("}", func() *Node {
		key, _ := p.key()
		if !p.accept("=") {
			return nil
		}
		return p.node(Pair, "", key.start, key, p.expression())
	})
	return p.node(Declare, "var", start, name, p.gather(Object, "", start, mark))
}

// skipType passes over a type, and reports whether there was one.
func (p *javascript) skipType() bool {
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
		p.at++
	}
}

func (p *javascript) skipSimpleType() bool {
	for more := true; more; {
		more = p.is("<") && p.skipTypeArguments() || p.is("(") && p.skipSignature() || p.accept("-") ||
			p.accept("keyof") || p.accept("typeof") || p.accept("readonly") || p.accept("new") ||
			p.atModifier("infer", "unique", "asserts")
	}
	switch t := p.peek(); {
	case t.match > 0:
		p.skip()
	case t.kind == operatorToken, t.kind == endToken:
		return false
	default:
		p.at++
		if t.text == "import" && p.is("(") {
			p.skip()
		}
	}
	for !p.peek().afterNewline {
		switch {
		case p.is(".") && p.ahead(1).kind == nameToken:
			p.at += 2
		case p.is("["):
			p.skip()
		case !p.is("<") || !p.skipTypeArguments():
			return true
		}
	}
	return true
}

// skipSignature passes over the parameters and the arrow of a function's type, if the parenthesis at hand starts one.
func (p *javascript) skipSignature() bool {
	after := int(p.peek().match) + 1
	if p.tokens[after].text != "=>" || p.ahead(1).text == "(" {
		return false
	}
	p.at = after + 1
	return true
}

// skipTypeArguments passes from "<" to its ">", unless something that no type holds comes first.
func (p *javascript) skipTypeArguments() bool {
	const longest = 200
	depth := 0
	for at, count := p.at, 0; count < longest; at, count = max(at, int(p.tokens[at].match))+1, count+1 {
		switch t := &p.tokens[at]; {
		case t.kind == endToken:
			return false
		case t.kind != operatorToken, t.match > 0:
		case t.text == "<":
			depth++
		case strings.Trim(t.text, ">") == "":
			depth -= len(t.text)
			if depth <= 0 {
				p.at = at + 1
				return true
			}
		case !slices.Contains([]string{",", ".", "|", "&", "?", ":", "=", "=>", "-"}, t.text):
			return false
		}
	}
	return false
}

// skipCallTypes passes over the types of a call such as f<T>(), and stays put before a comparison.
func (p *javascript) skipCallTypes() bool {
	from := p.at
	if p.skipTypeArguments() && (p.is("(") || p.peek().kind == templateToken) {
		return true
	}
	p.at = from
	return false
}
