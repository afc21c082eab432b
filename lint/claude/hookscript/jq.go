package hookscript

import (
	"cmp"
	"errors"
	"strings"

	"mcplint/lint/syntax/code"
)

// jqRun is one run of jq.
type jqRun struct {
	*interpreter
	// at is the place of its text, and bound holds its variables.
	at        place
	variables map[string]*value
}

func (in *interpreter) jq(arguments []*value, at place) *value {
	f := jqRun{interpreter: in, at: at, variables: map[string]*value{}}
	letters, operands := f.readOptions(arguments)
	program := newText(".", at)
	if len(operands) > 0 {
		program, operands = operands[0], operands[1:]
	}
	input := unknown
	switch {
	case strings.Contains(letters, "n"):
	case len(operands) == 1 && in.eventFile != "" && !strings.ContainsAny(letters, "Rs"):
		input = in.parseJSON(in.readFile(operands[0], at))
	case len(operands) > 0:
		in.noteEscape(operands...)
		in.facts.ReadsFile = true
	case strings.Contains(letters, "R"):
		input = in.concatTexts([]*value{in.readStdin(at)})
	case strings.Contains(letters, "s"):
		input = derived(in.readStdin(at))
	default:
		input = in.parseJSON(in.readStdin(at))
	}
	f.at = program.at.or(at)
	result := f.run(program, input, strings.Contains(letters, "f"))
	raw := strings.ContainsAny(letters, "rj")
	in.write(stdout, in.mapUnion(result, func(v *value) *value { return f.output(v, raw) }), at)
	if strings.Contains(letters, "e") {
		return statusOf(forAll(result, jqTruth), result)
	}
	return unknownStatus
}

// readOptions binds the variables, and gives the other options as their letters.
func (f *jqRun) readOptions(words []*value) (letters string, operands []*value) {
	var rest []*value
	for i := 0; i < len(words); i++ {
		switch option := words[i].text; option {
		case "--arg", "--argjson", "--rawfile", "--slurpfile":
			i += 2
			if i >= len(words) {
				break
			}
			v := f.parseJSON(words[i])
			if option == "--arg" {
				v = f.mapUnion(f.asText(words[i]), func(v *value) *value { return f.concatTexts([]*value{v}) })
			} else if option != "--argjson" {
				v = unknown
			}
			f.variables["$"+words[i-1].text] = v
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
	short, operands := splitOptions(rest, "")
	return letters + short, operands
}

func (f *jqRun) run(program, input *value, inFile bool) *value {
	const longest = 8 << 10
	if program.kind != textKind || inFile || len(program.text) > longest {
		return opaque
	}
	tree, err := code.ParseJQ(program.text)
	if err != nil {
		if _, isKnown := program.knownText(); isKnown && !errors.Is(err, code.ErrUnread) {
			f.note(BadFilter, f.at, err.Error())
		}
		return opaque
	}
	return f.evalFilter(tree, input)
}

// output is the text that jq prints for a value.
func (f *jqRun) output(v *value, raw bool) *value {
	isContainer := v.kind == objectKind || v.kind == listKind || v.kind == eventKind && hasKnownKeys(v.text)
	switch {
	case isContainer, !raw && (v.kind == textKind || v.kind == unknownKind || f.isString(v)):
		printed := jsonOf(v)
		printed.at = f.at
		return printed
	case v.isScalar():
		return f.concat(f.asText(v), newline)
	}
	return v
}

// jqTruth is the outcome of a value as a condition of jq.
func jqTruth(v *value) truth {
	switch {
	case v.isNullish():
		return never
	case v.kind == booleanKind:
		return truthOf(v.text == "true")
	case v.isScalar(), v.kind == objectKind, v.kind == eventKind && v.text == toolInput:
		return always
	}
	return maybe
}

// evalFilter gives what a filter makes of its input.
func (f *jqRun) evalFilter(node *code.Node, input *value) *value {
	if !f.step() {
		return input
	}
	kid := func(index int) *value { return f.evalFilter(node.Kids[index], input) }
	switch node.Kind {
	case code.Name:
		return f.named(node.Text, input)
	case code.String:
		return newText(node.Text, f.at.findWord(node.Text))
	case code.Number:
		return &value{kind: numberKind, text: node.Text}
	case code.Constant:
		if node.Text == "null" {
			return &value{kind: nullKind, at: f.at.findWord("null")}
		}
		return truthOf(node.Text == "true").value()
	case code.Template:
		return f.concatTexts(f.evalFilters(node.Kids, input))
	case code.Member:
		return f.indexed(kid(0), kid(1))
	case code.Object:
		object := f.newObject(f.at)
		for _, pair := range node.Kids {
			f.setMember(object.object, f.evalFilter(pair.Kids[0], input), f.evalFilter(pair.Kids[1], input))
		}
		return object
	case code.Choose:
		return f.conditional(kid(0), func() *value { return kid(1) }, func() *value { return kid(2) })
	case code.Call:
		return f.builtin(node.Kids[0].Text, node.Kids[1], input)
	case code.Declare:
		f.variables[node.Kids[0].Text] = kid(1)
		return input
	case code.Assign: // its left side is written, not read
		f.evalFilter(node.Kids[1], unknown)
		return derived(input)
	case code.Binary, code.Or:
		return f.operation(node.Text, kid(0), node.Kids[1], input)
	default:
		if node.Kind == code.List && len(node.Kids) == 0 {
			return &value{kind: listKind}
		}
		return derived(f.evalFilters(node.Kids, input)...)
	}
}

func (f *jqRun) evalFilters(nodes []*code.Node, input *value) []*value {
	values := make([]*value, len(nodes))
	for i, node := range nodes {
		values[i] = f.evalFilter(node, input)
	}
	return values
}

func (f *jqRun) operation(operator string, left *value, other *code.Node, input *value) *value {
	switch operator {
	case "|":
		return f.evalFilter(other, left)
	case "??":
		return f.alternative(left, other, input)
	}
	right := f.evalFilter(other, input)
	switch {
	case operator == "==", operator == "!=":
		return f.binary(operator, left, right)
	case operator == "+" && left.kind == objectKind:
		return f.updateObject(f.newObject(left.at), &call{arguments: []*value{left, right}})
	case operator == "+" && (left.kind == textKind || right.kind == textKind):
		return f.concatTexts([]*value{left, right})
	case operator == "or":
		noteFallback(left, right)
	}
	return derived(left, right)
}

func (f *jqRun) alternative(left *value, other *code.Node, input *value) *value {
	outcome := forAll(left, jqTruth)
	if outcome == always {
		return left
	}
	right := f.evalFilter(other, input)
	noteFallback(left, right)
	switch {
	case outcome == maybe && left.kind == unionKind:
		return derived(left)
	case outcome == maybe && right.missing != nil:
		return left
	case outcome == maybe:
		return f.join(left, right)
	}
	return fallbackValue(left, right)
}

func (f *jqRun) indexed(owner, key *value) *value {
	return f.mapUnion(f.index(owner, key), func(v *value) *value {
		if v.kind == absentKind {
			return null.withMissing(v.missing)
		}
		return v
	})
}

func (f *jqRun) conditional(tested *value, then, otherwise func() *value) *value {
	f.noteBranchOn(tested)
	return noteReplacement(tested, f.branch(forAll(tested, jqTruth), then, otherwise))
}

// named gives a variable, or calls a function without arguments.
func (f *jqRun) named(name string, input *value) *value {
	switch name {
	case code.JQInput:
		return input
	case "empty":
		return absent
	case "not":
		return forAll(input, jqTruth).not().value(input)
	case "tojson":
		return jsonOf(input)
	case "input", "inputs":
		return derived(f.peekStdin())
	}
	return cmp.Or(f.variables[name], derived(input))
}

func (f *jqRun) builtin(name string, argument *code.Node, input *value) *value {
	switch name {
	case "has":
		return f.contains(input, f.evalFilter(argument, input))
	case "select":
		return f.conditional(f.evalFilter(argument, input), func() *value { return input }, func() *value { return absent })
	}
	return derived(input)
}
