package secret

import (
	"cmp"
	"path/filepath"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
)

// placed is a value that stands in a place.
type placed struct {
	place Context
	name  string
	// inner is written without its quotes.
	written, inner source.Span
}

// layout finds the placed values of JSON, YAML or TOML. It is no parser, because the line that an
// excerpt shows is often the very one that a parser refuses.
type layout struct {
	scanner
	values []placed
	// sections are the keys of objects, such as the names of servers.
	sections []string
}

// level is a list or an object that is open.
type level struct {
	place Context
	// key is the level's own, and name is what the last item or member calls the next value.
	key, name string
	indent    int
}

func readLayout(file *source.File) *layout {
	l := &layout{scanner: scanner{text: file.Text}}
	switch extension := strings.ToLower(filepath.Ext(file.Path)); {
	case extension == ".toml":
		l.readTOML()
	case extension == ".yaml", extension == ".yml":
		l.readYAML()
	case extension == ".md":
		before, rest, found := strings.Cut(file.Text, "---")
		if found && !strings.Contains(strings.TrimSpace(before), "\n") {
			front, _, _ := strings.Cut(rest, "\n---")
			l.text = file.Text[:len(before)+len("---")+len(front)]
			l.readYAML()
		}
	case strings.HasPrefix(extension, ".json"), l.has(l.skip(0, isSpace), "{"):
		for at := 0; at < len(l.text); {
			at = l.readBrackets(at, level{})
		}
	}
	return l
}

func (l *layout) add(in *level, key string, written source.Span) {
	place := in.place.below(key)
	if !place.hides() {
		return
	}
	inner := l.unquoted(written)
	name := cmp.Or(key, in.name, in.key)
	switch {
	case key == "value":
		name = cmp.Or(in.name, key)
	case in.place == Elsewhere:
		name = ""
	}
	l.values = append(l.values, placed{place, name, written, inner})
	if text := inner.In(l.text); key == "name" || key == "key" || key == "" && isFlag(text) {
		in.name = text
	} else if key == "" {
		in.name = ""
	}
}

func (l *layout) open(in level, key string) level {
	if in.place == Elsewhere {
		l.sections = append(l.sections, key)
		if key == programKey {
			return level{place: Argument, name: programKey}
		}
		return level{place: in.place.below(key)}
	}
	return level{place: in.place, key: cmp.Or(key, in.key)}
}

// readBrackets reads JSON, or a list or map that YAML or TOML writes like it, until its first bracket closes.
func (l *layout) readBrackets(at int, outer level) (end int) {
	levels, key := []level{outer}, ""
	for at < len(l.text) {
		top := &levels[len(levels)-1]
		switch c := l.text[at]; {
		case c == '{' || c == '[':
			levels = append(levels, l.open(*top, key))
			key = ""
		case c == '}' || c == ']':
			if levels, key = levels[:max(len(levels)-1, 1)], ""; len(levels) == 1 {
				return at + 1
			}
		case !isSpace(c) && c != ',' && c != ':' && c != '=':
			token := source.Span{Start: at, End: l.tokenEnd(at)}
			if next := l.skip(token.End, isSpace); l.has(next, ":") || l.has(next, "=") {
				key = l.unquoted(token).In(l.text)
			} else {
				l.add(top, key, token)
				key = ""
			}
			at = token.End - 1
		}
		at++
	}
	return at
}

// tokenEnd is past a string, which ends with its line at the latest, or past a word without quotes.
func (l *layout) tokenEnd(at int) int {
	quote := l.text[at]
	if quote == '"' || quote == '\'' {
		for at++; at < len(l.text) && l.text[at] != '\n'; at++ {
			if l.text[at] == quote {
				return at + 1
			}
			if l.text[at] == '\\' && quote == '"' && !l.has(at+1, "\n") {
				at++
			}
		}
		return min(at, len(l.text))
	}
	for at++; at < len(l.text) && strings.IndexByte(" \t\r\n,[]{}\"", l.text[at]) < 0; at++ {
		endsKey := (l.text[at] == ':' || l.text[at] == '=') && at+1 < len(l.text) &&
			strings.IndexByte(" \t\r\n[{\"'", l.text[at+1]) >= 0
		if endsKey {
			break
		}
	}
	return at
}

func (l *layout) unquoted(span source.Span) source.Span {
	if text := span.In(l.text); anyof.Prefix(text, `"`, "'") {
		span.Start++
		if len(text) > 1 && text[len(text)-1] == text[0] {
			span.End--
		}
	}
	return span
}

// readRest reads the value that ends a line of YAML or TOML, and returns where the next line starts.
func (l *layout) readRest(at int, in *level, key string) int {
	if l.has(at, "[") || l.has(at, "{") {
		return l.lineEnd(l.readBrackets(at, l.open(*in, key))) + 1
	}
	end := l.lineEnd(at)
	// A workflow passes whole configurations as the text of an input.
	if inline := inlineJSON(l.text[at:end]); inline >= 0 && !in.place.below(key).hides() {
		return l.lineEnd(l.readBrackets(at+inline, level{})) + 1
	}
	value := source.SpanAt(at, len(strings.TrimRight(l.text[at:end], " \t\r")))
	if l.has(at, `"`) || l.has(at, "'") {
		if closed := l.tokenEnd(at); closed > at+len(`""`) {
			value.End = closed
		}
	}
	if value.End > value.Start {
		l.add(in, key, value)
	}
	return end + 1
}

// inlineJSON finds the brace that opens an object within a line, or returns -1.
func inlineJSON(line string) int {
	for at := range len(line) {
		if line[at] != '{' {
			continue
		}
		if rest := strings.TrimLeft(line[at+1:], " \r"); rest == "" || rest[0] == '"' {
			return at
		}
	}
	return -1
}

func (l *layout) lineEnd(at int) int { return l.skip(at, func(c byte) bool { return c != '\n' }) }

func (l *layout) readYAML() {
	levels := []level{{indent: -1}}
	for start := 0; start < len(l.text); {
		at := l.skip(start, isBlank)
		for l.has(at, "- ") {
			at = l.skip(at+1, isBlank)
		}
		line := strings.TrimRight(l.text[at:l.lineEnd(at)], " \t\r")
		for line != "" && levels[len(levels)-1].indent >= at-start {
			levels = levels[:len(levels)-1]
		}
		top, indent := &levels[len(levels)-1], at-start
		key, _, isMember := strings.Cut(line+" ", ": ")
		if !isMember || strings.ContainsAny(strings.Trim(key, `"'`), ` "'[{`) {
			start = l.readRest(at, top, "")
			continue
		}
		at, key = l.skip(at+len(key)+1, isBlank), strings.Trim(key, `"'`)
		if indent == 0 && key == "arguments" {
			key = "" // a skill's, which are names
		}
		inner := l.open(*top, key)
		inner.indent, start = indent, l.readRest(at, top, key)
		levels = append(levels, inner)
	}
}

func (l *layout) readTOML() {
	var table level
	for start := 0; start < len(l.text); {
		at := l.skip(start, isBlank)
		line := l.text[at:l.lineEnd(at)]
		if header, isHeader := strings.CutPrefix(line, "["); isHeader {
			header, _, _ = strings.Cut(header, "]")
			table, start = l.openDotted(level{}, header), l.lineEnd(at)+1
			continue
		}
		keys, _, isMember := strings.Cut(line, "=")
		if !isMember {
			start = l.readRest(at, &table, "")
			continue
		}
		last := strings.LastIndexByte(keys, '.') + 1
		in := l.openDotted(table, keys[:last])
		start = l.readRest(l.skip(at+len(keys)+1, isBlank), &in, strings.Trim(keys[last:], ` "'`))
	}
}

func (l *layout) openDotted(in level, keys string) level {
	for key := range strings.SplitSeq(keys, ".") {
		in = l.open(in, strings.Trim(key, `[ "'`))
	}
	return in
}
