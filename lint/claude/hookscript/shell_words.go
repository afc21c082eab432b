package hookscript

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
)

// asText is a value as the shell has it, where all is text.
func (m *machine) asText(v *value) *value {
	return m.each(v, func(v *value) *value {
		switch {
		case v.kind == absentKind:
			return empty.missing(v.miss)
		case v.kind == nullKind:
			return text("null", v.at).missing(v.miss)
		case v.kind == booleanKind, v.kind == numberKind && v.text != "":
			return text(v.text, v.at).missing(v.miss)
		case v.kind == numberKind, v.kind == listKind:
			return derived(v)
		}
		return v
	})
}

// words expands the words of a command. Only a text that is known is split.
func (m *machine) words(words []*syntax.Word) []*value {
	values := make([]*value, 0, len(words))
	for _, word := range words {
		parts := word.Parts
		quoted, isQuoted := parts[0].(*syntax.DblQuoted)
		if isQuoted && len(parts) == 1 && len(quoted.Parts) == 1 {
			parts = quoted.Parts
		}
		parameter, isParameter := parts[0].(*syntax.ParamExp)
		if isParameter && len(parts) == 1 && isPlain(parameter) && parameter.Param.Value == "@" && m.arguments != nil {
			values = append(values, m.arguments[1:]...)
			continue
		}
		v := m.word(word)
		known, isKnown := v.known()
		isSplit := isParameter && !isQuoted && len(parts) == 1
		if isKnown && isSplit && v.miss == nil && !strings.Contains(known, "/") {
			for field := range strings.FieldsSeq(known) {
				values = append(values, text(field, v.at))
			}
			continue
		}
		values = append(values, v)
	}
	return values
}

func isPlain(parameter *syntax.ParamExp) bool {
	return parameter.Param != nil && parameter.Exp == nil && parameter.Index == nil && !alters(parameter)
}

func alters(parameter *syntax.ParamExp) bool {
	return parameter.Excl || parameter.Length || parameter.Slice != nil || parameter.Repl != nil
}

func (m *machine) word(word *syntax.Word) *value {
	if word == nil {
		return empty
	}
	return m.expand(word.Parts, "", m.placeOf(word))
}

// expand gives the value of a word's parts, in which a backslash escapes those characters, or with none any.
func (m *machine) expand(parts []syntax.WordPart, escapable string, at place) *value {
	if len(parts) == 1 {
		return m.part(parts[0], escapable)
	}
	values := make([]*value, len(parts))
	for i, part := range parts {
		values[i] = m.asText(m.part(part, escapable))
	}
	v := m.concat(values...)
	if v.kind == textKind && !slices.Contains(values, v) {
		v.at = at
	}
	return v
}

func (m *machine) part(part syntax.WordPart, escapable string) *value {
	switch part := part.(type) {
	case *syntax.Lit:
		m.mention(part.Value)
		if escapable == "" && strings.HasPrefix(part.Value, "~/") {
			return m.concat(m.variable("HOME", place{}), text(part.Value[1:], m.placeOf(part)))
		}
		return text(shell.Unescape(part.Value, escapable), m.placeOf(part))
	case *syntax.SglQuoted:
		m.mention(part.Value)
		if part.Dollar {
			return text(withEscapes(part.Value), m.placeOf(part))
		}
		return text(part.Value, m.placeOf(part))
	case *syntax.DblQuoted:
		return m.expand(part.Parts, shell.EscapableInQuotes, m.placeOf(part))
	case *syntax.ParamExp:
		return m.parameter(part, escapable)
	case *syntax.CmdSubst:
		return m.substitute(part.Stmts)
	case *syntax.ProcSubst:
		m.bashism(part.OpPos, part.Op.String())
		if part.Op != syntax.CmdIn {
			return foreign
		}
		return derived(m.substitute(part.Stmts))
	case *syntax.ArithmExp:
		return anyStatus
	}
	return unknown
}

// withEscapes decodes the escapes of printf and of "echo -e".
func withEscapes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapes().Replace(text)
}

var escapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\r`, "\r", `\0`, answer.Unknown,
		`\x`, answer.Unknown, `\e`, answer.Unknown)
})

// substitute gives what commands print.
func (m *machine) substitute(statements []*syntax.Stmt) *value {
	var status *value
	output := m.capture(func() {
		status = m.subshell(func() {
			m.shell.exitsOnError = m.shell.exitsOnError && m.shell.isPOSIX // bash does not pass it on
			m.statements(statements)
			if len(statements) == 1 && statements[0].Cmd == nil { // $(< file)
				m.redirect(statements[0].Redirs[0])
				m.write(stdout, m.readStdin(m.placeOf(statements[0])), place{})
			}
		})
	})
	m.set(m.status, status)
	return m.each(output, func(v *value) *value {
		if v.kind != textKind || !strings.HasSuffix(v.text, "\n") {
			return v
		}
		trimmed := *v
		trimmed.text = strings.TrimRight(v.text, "\n")
		return &trimmed
	})
}

func (m *machine) hereDocument(redirect *syntax.Redirect) *value {
	switch marker := redirect.Word.Lit(); {
	case redirect.Hdoc == nil:
		return empty
	case marker == "" || strings.Contains(marker, `\`):
		m.mention(redirect.Hdoc.Lit())
		return text(redirect.Hdoc.Lit(), m.placeOf(redirect.Hdoc))
	}
	return m.expand(redirect.Hdoc.Parts, "$`\\\n", m.placeOf(redirect.Hdoc))
}

func (m *machine) parameter(parameter *syntax.ParamExp, escapable string) *value {
	if parameter.Param == nil {
		return unknown
	}
	name := parameter.Param.Value
	v := m.lookUp(name, m.placeOf(parameter), parameter.Exp != nil)
	if alters(parameter) || parameter.Index != nil && name != "BASH_SOURCE" {
		return derived(v)
	}
	if parameter.Exp == nil {
		return v
	}
	other := func() *value {
		if parameter.Exp.Word == nil {
			return empty
		}
		return m.expand(parameter.Exp.Word.Parts, escapable, m.placeOf(parameter))
	}
	switch parameter.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		return m.orElse(v, other)
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		v = m.orElse(v, other)
		m.assign(m.variableCell(name), v)
		return v
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return v
	case syntax.RemSmallSuffix:
		if path, isKnown := v.known(); isKnown && parameter.Exp.Word != nil && parameter.Exp.Word.Lit() == "/*" {
			return pathText(directoryOf(path))
		}
	}
	return derived(v)
}

// orElse is ${v:-other}.
func (m *machine) orElse(v *value, other func() *value) *value {
	isSet, spare := m.truthy(m.asText(v)), unknown
	result := m.branch(isSet, func() *value { return v }, func() *value { spare = other(); return spare })
	if isSet == always {
		return v
	}
	fallBack(v, spare)
	return inPlaceOf(v, result)
}

func (m *machine) lookUp(name string, at place, mayBeUnset bool) *value {
	switch {
	case name == "?":
		return m.status.value
	case name == "0" && m.arguments != nil:
		return m.arguments[0]
	case name == "BASH_SOURCE":
		return pathText(m.unit.path())
	case name == "PWD":
		return m.dir.value
	case name == "*" && len(m.arguments) > 0, name == "@" && len(m.arguments) > 0:
		return m.joinList(&value{kind: listKind, items: m.arguments[1:]}, text(" ", place{}))
	case name == "#" && len(m.arguments) > 0:
		return &value{kind: numberKind, text: strconv.Itoa(len(m.arguments) - 1)}
	case name != "0" && ascii.Only(name, ascii.Digits):
		index, _ := strconv.Atoi(name)
		return m.asText(m.argument(index, "$"+name, at))
	}
	if c := m.scope.lookup(name); c != nil {
		return c.value
	}
	if m.shell.hasUnseen && m.Site.Folder(name) == "" {
		return unknown
	}
	if !mayBeUnset {
		m.checkCase(name, at)
	}
	return m.asText(m.variable(name, at))
}

// checkCase finds a variable that is never set, where one that differs only in case is.
func (m *machine) checkCase(name string, at place) {
	const common = " PATH HOME USER PWD OLDPWD SHELL LANG TERM EDITOR TMPDIR TMP TEMP HOSTNAME RANDOM SECONDS LINES " +
		"REPLY CI DEBUG OS UID "
	var c *cell
	twin := ""
	isTwin := func(other member) bool { return strings.EqualFold(other.key, name) }
	for s := m.scope; s != nil && c == nil; s = s.parent {
		m.steps += len(s.members) / 16
		if at := slices.IndexFunc(s.members, isTwin); at >= 0 {
			twin, c = s.members[at].key, s.members[at].cell
		}
	}
	if c == nil || strings.Contains(common, " "+name+" ") {
		return
	}
	uses := func(name string) int {
		return strings.Count(m.unit.text, "$"+name) + strings.Count(m.unit.text, "${"+name)
	}
	isMeant := c.value.comesFromEvent() || uses(twin) == 0
	if isMeant && !strings.Contains(m.unit.text, name+"=") && !strings.Contains(m.unit.text, twin+`="$`+name) &&
		!strings.Contains(m.unit.text, twin+"=$"+name) {
		m.note(WrongCase, at, twin)
	}
}

// variableCell is the variable that an assignment changes. A process has its own copy of its parent's.
func (m *machine) variableCell(name string) *cell {
	for s := m.scope; s != m.environment.parent; s = s.parent {
		if c := s.find(name); c != nil {
			return c
		}
	}
	inherited := unknown
	if c := m.environment.lookup(name); c != nil {
		inherited = c.value
	}
	c := m.environment.declare(name)
	c.value = inherited
	return c
}

func (m *machine) assignVariable(assignment *syntax.Assign, isLocal bool) {
	if assignment.Name == nil || assignment.Naked && !isLocal {
		return
	}
	name, v := assignment.Name.Value, m.word(assignment.Value)
	if assignment.Array != nil {
		m.bashism(assignment.Array.Lparen, "(")
		var items []*value
		for _, element := range assignment.Array.Elems {
			items = append(items, m.word(element.Value))
		}
		v = derived(items...)
	}
	var c *cell
	if isLocal {
		if c = m.scope.declare(name); c.value == nil {
			c.value = empty
		}
	} else {
		c = m.variableCell(name)
	}
	switch {
	case assignment.Index != nil, assignment.Naked:
		v = unknown
	case assignment.Append:
		v = m.concat(m.asText(c.value), m.asText(v))
	case v.kind == textKind && len(v.text) == 1 && ascii.IsDigit(v.text[0]) && v.miss == nil: // it may be a status
		v = &value{kind: numberKind, text: v.text, at: v.at}
	}
	m.assign(c, v)
}
