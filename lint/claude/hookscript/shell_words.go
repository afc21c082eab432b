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
func (in *interpreter) asText(v *value) *value {
	return in.mapUnion(v, func(v *value) *value {
		switch {
		case v.kind == absentKind:
			return emptyText.withMissing(v.missing)
		case v.kind == nullKind:
			return newText("null", v.at).withMissing(v.missing)
		case v.kind == booleanKind, v.kind == numberKind && v.text != "":
			return newText(v.text, v.at).withMissing(v.missing)
		case v.kind == numberKind, v.kind == listKind:
			return derived(v)
		}
		return v
	})
}

// expandWords expands the words of a command. Only a text that is known is split.
func (in *interpreter) expandWords(words []*syntax.Word) []*value {
	values := make([]*value, 0, len(words))
	for _, word := range words {
		parts := word.Parts
		quoted, isQuoted := parts[0].(*syntax.DblQuoted)
		if isQuoted && len(parts) == 1 && len(quoted.Parts) == 1 {
			parts = quoted.Parts
		}
		parameter, isParameter := parts[0].(*syntax.ParamExp)
		if isParameter && len(parts) == 1 && isPlainParameter(parameter) && parameter.Param.Value == "@" && in.arguments != nil {
			values = append(values, in.arguments[1:]...)
			continue
		}
		v := in.expandWord(word)
		known, isKnown := v.knownText()
		isSplit := isParameter && !isQuoted && len(parts) == 1
		if isKnown && isSplit && v.missing == nil && !strings.Contains(known, "/") {
			for field := range strings.FieldsSeq(known) {
				values = append(values, newText(field, v.at))
			}
			continue
		}
		values = append(values, v)
	}
	return values
}

func isPlainParameter(parameter *syntax.ParamExp) bool {
	return parameter.Param != nil && parameter.Exp == nil && parameter.Index == nil && !transformsValue(parameter)
}

func transformsValue(parameter *syntax.ParamExp) bool {
	return parameter.Excl || parameter.Length || parameter.Slice != nil || parameter.Repl != nil
}

func (in *interpreter) expandWord(word *syntax.Word) *value {
	if word == nil {
		return emptyText
	}
	return in.expandParts(word.Parts, "", in.placeOf(word))
}

// expandParts gives the value of a word's parts, in which a backslash escapes those characters, or with none any.
func (in *interpreter) expandParts(parts []syntax.WordPart, escapable string, at place) *value {
	if len(parts) == 1 {
		return in.expandPart(parts[0], escapable)
	}
	values := make([]*value, len(parts))
	for i, part := range parts {
		values[i] = in.asText(in.expandPart(part, escapable))
	}
	v := in.concat(values...)
	if v.kind == textKind && !slices.Contains(values, v) {
		v.at = at
	}
	return v
}

func (in *interpreter) expandPart(part syntax.WordPart, escapable string) *value {
	switch part := part.(type) {
	case *syntax.Lit:
		in.noteStopHookActive(part.Value)
		if escapable == "" && strings.HasPrefix(part.Value, "~/") {
			return in.concat(in.inheritedVariable("HOME", place{}), newText(part.Value[1:], in.placeOf(part)))
		}
		return newText(shell.Unescape(part.Value, escapable), in.placeOf(part))
	case *syntax.SglQuoted:
		in.noteStopHookActive(part.Value)
		if part.Dollar {
			return newText(decodeEscapes(part.Value), in.placeOf(part))
		}
		return newText(part.Value, in.placeOf(part))
	case *syntax.DblQuoted:
		return in.expandParts(part.Parts, shell.EscapableInQuotes, in.placeOf(part))
	case *syntax.ParamExp:
		return in.expandParameter(part, escapable)
	case *syntax.CmdSubst:
		return in.commandSubstitution(part.Stmts)
	case *syntax.ProcSubst:
		in.noteBashism(part.OpPos, part.Op.String())
		if part.Op != syntax.CmdIn {
			return opaque
		}
		return derived(in.commandSubstitution(part.Stmts))
	case *syntax.ArithmExp:
		return unknownStatus
	}
	return unknown
}

// decodeEscapes decodes the escapes of printf and of "echo -e".
func decodeEscapes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapeDecoder().Replace(text)
}

var escapeDecoder = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\r`, "\r", `\0`, answer.Unknown,
		`\x`, answer.Unknown, `\e`, answer.Unknown)
})

// commandSubstitution gives what commands print.
func (in *interpreter) commandSubstitution(statements []*syntax.Stmt) *value {
	var status *value
	output := in.capture(func() {
		status = in.subshell(func() {
			in.shell.errexit = in.shell.errexit && in.shell.isPOSIX // bash does not pass it on
			in.statements(statements)
			if len(statements) == 1 && statements[0].Cmd == nil { // $(< file)
				in.redirect(statements[0].Redirs[0])
				in.write(stdout, in.readStdin(in.placeOf(statements[0])), place{})
			}
		})
	})
	in.set(in.status, status)
	return in.mapUnion(output, func(v *value) *value {
		if v.kind != textKind || !strings.HasSuffix(v.text, "\n") {
			return v
		}
		trimmed := *v
		trimmed.text = strings.TrimRight(v.text, "\n")
		return &trimmed
	})
}

func (in *interpreter) hereDocument(redirect *syntax.Redirect) *value {
	switch marker := redirect.Word.Lit(); {
	case redirect.Hdoc == nil:
		return emptyText
	case marker == "" || strings.Contains(marker, `\`):
		in.noteStopHookActive(redirect.Hdoc.Lit())
		return newText(redirect.Hdoc.Lit(), in.placeOf(redirect.Hdoc))
	}
	return in.expandParts(redirect.Hdoc.Parts, "$`\\\n", in.placeOf(redirect.Hdoc))
}

func (in *interpreter) expandParameter(parameter *syntax.ParamExp, escapable string) *value {
	if parameter.Param == nil {
		return unknown
	}
	name := parameter.Param.Value
	v := in.shellVariable(name, in.placeOf(parameter), parameter.Exp != nil)
	if transformsValue(parameter) || parameter.Index != nil && name != "BASH_SOURCE" {
		return derived(v)
	}
	if parameter.Exp == nil {
		return v
	}
	other := func() *value {
		if parameter.Exp.Word == nil {
			return emptyText
		}
		return in.expandParts(parameter.Exp.Word.Parts, escapable, in.placeOf(parameter))
	}
	switch parameter.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		return in.defaultExpansion(v, other)
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		v = in.defaultExpansion(v, other)
		in.assign(in.variableCell(name), v)
		return v
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return v
	case syntax.RemSmallSuffix:
		if path, isKnown := v.knownText(); isKnown && parameter.Exp.Word != nil && parameter.Exp.Word.Lit() == "/*" {
			return pathText(directoryOf(path))
		}
	}
	return derived(v)
}

// defaultExpansion is ${v:-other}.
func (in *interpreter) defaultExpansion(v *value, other func() *value) *value {
	isSet, spare := in.truthy(in.asText(v)), unknown
	result := in.branch(isSet, func() *value { return v }, func() *value { spare = other(); return spare })
	if isSet == always {
		return v
	}
	noteFallback(v, spare)
	return fallbackValue(v, result)
}

func (in *interpreter) shellVariable(name string, at place, mayBeUnset bool) *value {
	switch {
	case name == "?":
		return in.status.value
	case name == "0" && in.arguments != nil:
		return in.arguments[0]
	case name == "BASH_SOURCE":
		return pathText(in.unit.path())
	case name == "PWD":
		return in.dir.value
	case name == "*" && len(in.arguments) > 0, name == "@" && len(in.arguments) > 0:
		return in.joinList(&value{kind: listKind, items: in.arguments[1:]}, newText(" ", place{}))
	case name == "#" && len(in.arguments) > 0:
		return &value{kind: numberKind, text: strconv.Itoa(len(in.arguments) - 1)}
	case name != "0" && ascii.Only(name, ascii.Digits):
		index, _ := strconv.Atoi(name)
		return in.asText(in.argument(index, "$"+name, at))
	}
	if c := in.scope.lookup(name); c != nil {
		return c.value
	}
	if in.shell.hasOpaqueDefinitions && in.Site.Folder(name) == "" {
		return unknown
	}
	if !mayBeUnset {
		in.checkCase(name, at)
	}
	return in.asText(in.inheritedVariable(name, at))
}

// checkCase finds a variable that is never set, where one that differs only in case is.
func (in *interpreter) checkCase(name string, at place) {
	const common = " PATH HOME USER PWD OLDPWD SHELL LANG TERM EDITOR TMPDIR TMP TEMP HOSTNAME RANDOM SECONDS LINES " +
		"REPLY CI DEBUG OS UID "
	var c *cell
	similar := ""
	isSimilar := func(other member) bool { return strings.EqualFold(other.key, name) }
	for s := in.scope; s != nil && c == nil; s = s.parent {
		in.steps += len(s.members) / 16
		if at := slices.IndexFunc(s.members, isSimilar); at >= 0 {
			similar, c = s.members[at].key, s.members[at].cell
		}
	}
	if c == nil || strings.Contains(common, " "+name+" ") {
		return
	}
	uses := func(name string) int {
		return strings.Count(in.unit.text, "$"+name) + strings.Count(in.unit.text, "${"+name)
	}
	isMeant := c.value.comesFromEvent() || uses(similar) == 0
	if isMeant && !strings.Contains(in.unit.text, name+"=") && !strings.Contains(in.unit.text, similar+`="$`+name) &&
		!strings.Contains(in.unit.text, similar+"=$"+name) {
		in.note(WrongCase, at, similar)
	}
}

// variableCell is the variable that an assignment changes. A process has its own copy of its parent's.
func (in *interpreter) variableCell(name string) *cell {
	for s := in.scope; s != in.environment.parent; s = s.parent {
		if c := s.lookupMember(name); c != nil {
			return c
		}
	}
	inherited := unknown
	if c := in.environment.lookup(name); c != nil {
		inherited = c.value
	}
	c := in.environment.declare(name)
	c.value = inherited
	return c
}

func (in *interpreter) assignVariable(assignment *syntax.Assign, isLocal bool) {
	if assignment.Name == nil || assignment.Naked && !isLocal {
		return
	}
	name, v := assignment.Name.Value, in.expandWord(assignment.Value)
	if assignment.Array != nil {
		in.noteBashism(assignment.Array.Lparen, "(")
		var items []*value
		for _, element := range assignment.Array.Elems {
			items = append(items, in.expandWord(element.Value))
		}
		v = derived(items...)
	}
	var c *cell
	if isLocal {
		if c = in.scope.declare(name); c.value == nil {
			c.value = emptyText
		}
	} else {
		c = in.variableCell(name)
	}
	switch {
	case assignment.Index != nil, assignment.Naked:
		v = unknown
	case assignment.Append:
		v = in.concat(in.asText(c.value), in.asText(v))
	case v.kind == textKind && len(v.text) == 1 && ascii.IsDigit(v.text[0]) && v.missing == nil: // it may be a status
		v = &value{kind: numberKind, text: v.text, at: v.at}
	}
	in.assign(c, v)
}
