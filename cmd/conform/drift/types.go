package drift

import (
	"regexp"
	"strings"

	"mcplint/schema"
)

// shape is a TypeScript type as far as the tables can follow it. The members of a union are merged.
type shape struct {
	types schema.Type
	// values are its string literals; open means that any other string fits too.
	values  []string
	open    bool
	members map[string]*shape
	// item is the type of a list's items, or of a map's values.
	item *shape
}

var token = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|'[^']*'|"[^"]*"|[\w$]+|\.\.\.|\S`)

// declared reads the interface, type or constant of that name from a declaration file, or returns nil.
func declared(source, name string) *shape {
	start := regexp.MustCompile(`declare (?:interface|type|const) ` + name + `\b\s*[:=]?`).FindStringIndex(source)
	if start == nil {
		return nil
	}
	r := reader{rest: source[start[1]:]}
	r.next()
	return r.union()
}

type reader struct{ token, rest string }

// next returns the current token and moves to the one after it, which is "" at the end.
func (r *reader) next() string {
	current := r.token
	for r.token = "//"; strings.HasPrefix(r.token, "//") || strings.HasPrefix(r.token, "/*"); {
		at := token.FindStringIndex(r.rest)
		if at == nil {
			r.token = ""
			break
		}
		r.token, r.rest = r.rest[at[0]:at[1]], r.rest[at[1]:]
	}
	return current
}

func (r *reader) accept(word string) bool {
	if r.token != word {
		return false
	}
	r.next()
	return true
}

// within reports whether more comes before the closing token, which it consumes.
func (r *reader) within(closing string) bool { return r.token != "" && !r.accept(closing) }

func (r *reader) union() *shape {
	r.accept("|")
	whole := r.postfix()
	for r.accept("|") || r.accept("&") {
		whole = merge(whole, r.postfix())
	}
	return whole
}

func (r *reader) postfix() *shape {
	r.accept("readonly")
	whole := r.primary()
	for r.accept("[") {
		r.accept("]")
		whole = &shape{types: schema.Array, item: whole}
	}
	return whole
}

func (r *reader) primary() *shape {
	switch word := r.next(); {
	case word == "{":
		return r.object()
	case word == "[":
		return r.tuple()
	case word == "(":
		defer r.accept(")")
		return r.union()
	case word == "string":
		return &shape{types: schema.String, open: true}
	case word == "boolean", word == "true", word == "false":
		return &shape{types: schema.Boolean}
	case word == "number", word != "" && word[0] >= '0' && word[0] <= '9':
		return &shape{types: schema.Number}
	case word == "null":
		return &shape{types: schema.Null}
	case len(word) > 1 && (word[0] == '\'' || word[0] == '"'):
		return &shape{types: schema.String, values: []string{word[1 : len(word)-1]}}
	}
	if r.accept("<") {
		for r.within(">") {
			r.union()
			r.accept(",")
		}
	}
	return &shape{}
}

func (r *reader) tuple() *shape {
	whole := &shape{types: schema.Array}
	for r.within("]") {
		if r.accept("...") {
			whole.item = merge(whole.item, r.union().item)
		} else {
			whole.item = merge(whole.item, r.union())
		}
		r.accept(",")
	}
	return whole
}

func (r *reader) object() *shape {
	whole := &shape{types: schema.Object, members: map[string]*shape{}}
	for r.within("}") {
		key := strings.Trim(r.next(), `'"`)
		for key == "[" && r.within("]") {
			r.next()
		}
		r.accept("?")
		r.accept(":")
		if value := r.union(); key == "[" {
			whole.item = value
		} else {
			whole.members[key] = value
		}
		r.accept(";")
	}
	return whole
}

// merge joins two types into the first. Either may be nil.
func merge(into, from *shape) *shape {
	if into == nil {
		return from
	}
	if from == nil {
		return into
	}
	into.types |= from.types
	into.values = append(into.values, from.values...)
	into.open = into.open || from.open
	into.item = merge(into.item, from.item)
	if into.members == nil {
		into.members = map[string]*shape{}
	}
	for key, member := range from.members {
		into.members[key] = merge(into.members[key], member)
	}
	return into
}
