package hookscript

import (
	"strings"

	"github.com/itchyny/gojq"

	"mcplint/lint/claude/answer"
)

// jqRun is one run of jq.
type jqRun struct {
	*machine
	// at is the place of its text, and bound holds its variables.
	at    place
	bound map[string]*value
}

func (m *machine) jq(arguments []*value, at place) *value {
	f := jqRun{machine: m, at: at, bound: map[string]*value{}}
	letters, operands := f.readOptions(arguments)
	program := text(".", at)
	if len(operands) > 0 {
		program, operands = operands[0], operands[1:]
	}
	input := unknown
	switch {
	case strings.Contains(letters, "n"):
	case len(operands) > 0:
		m.pass(operands...)
	case strings.Contains(letters, "R"):
		input = m.concatTexts([]*value{m.readStdin(at)})
	case strings.Contains(letters, "s"):
		input = derived(m.readStdin(at))
	default:
		input = m.decode(m.readStdin(at))
	}
	f.at = cmpPlace(program.at, at)
	result := f.run(program, input, strings.Contains(letters, "f"))
	raw := strings.ContainsAny(letters, "rj")
	m.write(stdout, m.each(result, func(v *value) *value { return f.output(v, raw) }), at)
	if strings.Contains(letters, "e") {
		return statusOf(forAll(result, holds), result)
	}
	return anyStatus
}

// readOptions binds the variables, and gives the other options as their letters.
func (f *jqRun) readOptions(words []*value) (letters string, operands []*value) {
	var rest []*value
	for i := 0; i < len(words); i++ {
		switch option := words[i].text; option {
		case "--arg", "--argjson", "--rawfile", "--slurpfile":
			if i += 2; i >= len(words) {
				break
			}
			v := f.decode(words[i])
			if option == "--arg" {
				v = f.each(f.asText(words[i]), func(v *value) *value { return f.concatTexts([]*value{v}) })
			} else if option != "--argjson" {
				v = unknown
			}
			f.bound["$"+words[i-1].text] = v
		case "--indent":
			i++
		case "--raw-output", "--null-input", "--exit-status", "--slurp", "--from-file":
			letters += option[2:3]
		case "--raw-input":
			letters += "R"
		default:
			rest = append(rest, words[i])
		}
	}
	short, operands := options(rest, "")
	return letters + short, operands
}

func (f *jqRun) run(program, input *value, inFile bool) *value {
	const longest = 8 << 10
	if program.kind != textKind || inFile || len(program.text) > longest {
		return foreign
	}
	// An unknown part most often stands within a string, where it stays unknown.
	query, err := gojq.Parse(strings.ReplaceAll(program.text, answer.Unknown, `\u0000`))
	if err != nil {
		if _, isKnown := program.known(); isKnown {
			f.note(BadFilter, f.at, err.Error())
		}
		return foreign
	}
	return f.query(query, input)
}

// output is the text that jq prints for a value.
func (f *jqRun) output(v *value, raw bool) *value {
	isEventObject := v.kind == eventKind && (v.text == "" || v.text == toolInput || v.text == toolResponse)
	isContainer := v.kind == objectKind || v.kind == listKind || isEventObject
	switch {
	case isContainer, !raw && (v.kind == textKind || v.kind == unknownKind || f.isString(v)):
		printed := encoded(v)
		printed.at = f.at
		return printed
	case v.isScalar():
		return f.concat(f.asText(v), newline)
	}
	return v
}

// holds is the outcome of a value as a condition of jq.
func holds(v *value) truth {
	switch {
	case v.kind == absentKind, v.kind == nullKind:
		return never
	case v.kind == booleanKind:
		return truthOf(v.text == "true")
	case v.isScalar(), v.kind == objectKind, v.kind == eventKind && v.text == toolInput:
		return always
	}
	return maybe
}

func (f *jqRun) query(query *gojq.Query, input *value) *value {
	switch {
	case query == nil, !f.step():
		return input
	case query.Term != nil:
		return f.term(query.Term, input)
	case query.Left == nil || query.Right == nil:
		return unknown
	case query.Op >= gojq.OpAssign: // its left side is written, not read
		f.query(query.Right, unknown)
		return derived(input)
	}
	left := f.query(query.Left, input)
	switch query.Op {
	case gojq.OpPipe:
		if len(query.Patterns) > 0 {
			f.bound[query.Patterns[0].Name] = left
			return f.query(query.Right, input)
		}
		return f.query(query.Right, left)
	case gojq.OpAlt:
		return f.alternative(left, query.Right, input)
	default:
		return f.operation(query.Op, left, f.query(query.Right, input))
	}
}

func (f *jqRun) alternative(left *value, other *gojq.Query, input *value) *value {
	outcome := forAll(left, holds)
	if outcome == always {
		return left
	}
	right := f.query(other, input)
	switch fallBack(left, right); {
	case outcome == maybe && left.kind == choiceKind:
		return derived(left)
	case outcome == maybe && right.miss != nil:
		return left
	case outcome == maybe:
		return f.join(left, right)
	}
	return inPlaceOf(left, right)
}

func (f *jqRun) operation(operator gojq.Operator, left, right *value) *value {
	switch operator {
	case gojq.OpEq:
		return f.equal(left, right).value(left, right)
	case gojq.OpNe:
		return f.equal(left, right).not().value(left, right)
	case gojq.OpAdd:
		if left.kind == objectKind {
			return f.update(f.newObject(left.at), &call{arguments: []*value{left, right}})
		} else if left.kind == textKind || right.kind == textKind {
			return f.concatTexts([]*value{left, right})
		}
	case gojq.OpOr:
		fallBack(left, right)
	default:
	}
	return derived(left, right)
}

func (f *jqRun) term(term *gojq.Term, input *value) *value {
	v := f.primary(term, input)
	for _, suffix := range term.SuffixList {
		if suffix.Index != nil {
			v = f.indexed(v, suffix.Index, input)
		} else if suffix.Iter {
			v = derived(v)
		}
	}
	return v
}

func (f *jqRun) primary(term *gojq.Term, input *value) *value {
	switch term.Type {
	case gojq.TermTypeIdentity:
		return input
	case gojq.TermTypeNull:
		return &value{kind: nullKind, at: f.at.find("null")}
	case gojq.TermTypeTrue:
		return yes
	case gojq.TermTypeFalse:
		return no
	case gojq.TermTypeNumber:
		return &value{kind: numberKind, text: term.Number}
	case gojq.TermTypeString:
		return f.string(term.Str, input)
	case gojq.TermTypeIndex:
		return f.indexed(input, term.Index, input)
	case gojq.TermTypeObject:
		return f.construction(term.Object, input)
	case gojq.TermTypeArray:
		if term.Array.Query == nil {
			return &value{kind: listKind}
		}
		return derived(f.query(term.Array.Query, input))
	case gojq.TermTypeQuery:
		return f.query(term.Query, input)
	case gojq.TermTypeTry:
		return f.query(term.Try.Body, input)
	case gojq.TermTypeIf:
		return f.conditional(append([]*gojq.IfElif{{Cond: term.If.Cond, Then: term.If.Then}}, term.If.Elif...),
			term.If.Else, input)
	case gojq.TermTypeFunc:
		return f.builtin(term.Func, input)
	default:
		return derived(input)
	}
}

func (f *jqRun) string(literal *gojq.String, input *value) *value {
	if literal.Queries == nil {
		return text(literal.Str, f.at.find(literal.Str))
	}
	parts := make([]*value, len(literal.Queries))
	for i, query := range literal.Queries {
		parts[i] = f.query(query, input)
	}
	return f.concatTexts(parts)
}

func (f *jqRun) indexed(owner *value, index *gojq.Index, input *value) *value {
	key := unknown
	switch {
	case index.Name != "":
		key = text(index.Name, f.at.find(index.Name))
	case index.Str != nil:
		key = f.string(index.Str, input)
	case !index.IsSlice:
		key = f.query(index.Start, input)
	}
	return f.each(f.index(owner, key), func(v *value) *value {
		if v.kind == absentKind {
			return null.missing(v.miss)
		}
		return v
	})
}

func (f *jqRun) construction(literal *gojq.Object, input *value) *value {
	v := f.newObject(f.at)
	for _, pair := range literal.KeyVals {
		name := strings.TrimPrefix(pair.Key, "$")
		key := text(name, f.at.find(name))
		if pair.KeyString != nil {
			key = f.string(pair.KeyString, input)
		} else if pair.KeyQuery != nil || name != pair.Key && pair.Val != nil {
			key = unknown
		}
		switch {
		case pair.Val != nil:
			f.put(v.object, key, f.query(pair.Val, input))
		case name != pair.Key:
			f.put(v.object, key, f.builtin(&gojq.Func{Name: pair.Key}, input))
		default:
			f.put(v.object, key, f.index(input, key))
		}
	}
	return v
}

func (f *jqRun) conditional(arms []*gojq.IfElif, otherwise *gojq.Query, input *value) *value {
	if len(arms) == 0 {
		return f.query(otherwise, input)
	}
	tested := f.query(arms[0].Cond, input)
	f.decide(tested)
	result := f.branch(forAll(tested, holds),
		func() *value { return f.query(arms[0].Then, input) },
		func() *value { return f.conditional(arms[1:], otherwise, input) })
	if tested.miss != nil && result.works() {
		tested.miss.HasFallback = true
	}
	return result
}

func (f *jqRun) builtin(function *gojq.Func, input *value) *value {
	if v := f.bound[function.Name]; v != nil {
		return v
	}
	switch function.Name {
	case "empty":
		return absent
	case "not":
		return forAll(input, holds).not().value(input)
	case "tojson":
		return encoded(input)
	case "input", "inputs":
		return derived(f.peekStdin())
	case "has":
		if len(function.Args) == 1 {
			return f.contains(input, f.query(function.Args[0], input))
		}
	case "select":
		return f.conditional([]*gojq.IfElif{{Cond: firstQuery(function.Args)}}, &gojq.Query{
			Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: "empty"}},
		}, input)
	}
	return derived(input)
}

func firstQuery(queries []*gojq.Query) *gojq.Query {
	if len(queries) == 0 {
		return nil
	}
	return queries[0]
}
