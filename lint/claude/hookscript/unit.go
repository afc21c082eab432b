package hookscript

import (
	"path/filepath"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
)

// MaxSize is the largest script that is followed; a larger one is a bundle.
const MaxSize = 256 << 10

type language uint8

const (
	otherLanguage language = iota
	bash
	python
	javascript
	typescript
)

// unit is a text of code: a script, or code that stands within other code, as after python3 -c.
type unit struct {
	text string
	// file is a script's, and within is the place of code that has none.
	file   *source.File
	within place
	// language is javascript for TypeScript too.
	language language
	// isModule marks an ES module that Node.js runs, and isImported a file that is not the program itself.
	isModule, isImported bool
}

func (u *unit) path() string {
	if u.file == nil {
		return ""
	}
	return u.file.Path
}

// place is a range in a unit.
type place struct {
	unit       *unit
	start, end int32
}

func (u *unit) place(span source.Span) place {
	end := min(span.End, len(u.text))
	return place{u, int32(min(span.Start, end)), int32(end)}
}

// or gives the other place, if this is none.
func (p place) or(other place) place {
	if p.unit == nil || p.end == 0 && other.unit != nil {
		return other
	}
	return p
}

func (p place) text() string { return p.unit.text[p.start:p.end] }

// findWord narrows the place to the first whole word like this one, if there is one.
func (p place) findWord(word string) place {
	if p.unit == nil || word == "" {
		return p
	}
	for text, from := p.text(), 0; ; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return p
		}
		from += at
		end := from + len(word)
		if (from == 0 || !ascii.IsWord(text[from-1])) && (end == len(text) || !ascii.IsWord(text[end])) {
			return place{p.unit, p.start + int32(from), p.start + int32(end)}
		}
	}
}

// after is the part of the outer place that follows this one, or all of it.
func (p place) after(outer place) place {
	if p.end < outer.end {
		outer.start = p.end
	}
	return outer
}

// resolve finds the place in a file. Code that is not written there as it runs is found by its words.
func (p place) resolve() Location {
	switch u := p.unit; {
	case u == nil:
		return Location{}
	case u.file != nil:
		return Location{u.file, source.Span{Start: int(p.start), End: int(p.end)}}
	case u.within.unit == nil:
		return Location{}
	}
	outer := p.unit.within
	if at := strings.Index(outer.text(), p.unit.text); at >= 0 {
		return place{outer.unit, outer.start + int32(at) + p.start, outer.start + int32(at) + p.end}.resolve()
	}
	return outer.findWord(p.text()).resolve()
}

// languageOf determines a script's language from the program that runs it, or else from its shebang and extension.
// It also returns the program.
func languageOf(program string, file *source.File) (language, string) {
	first, hasShebang := strings.CutPrefix(file.Line(1).In(file.Text), "#!")
	if program == "" && hasShebang {
		for word := range strings.FieldsSeq(first) {
			if program = filepath.Base(word); program != "env" && !strings.HasPrefix(word, "-") {
				break
			}
		}
	}
	extension := filepath.Ext(file.Path)
	switch {
	case program == "" && (extension == "" || extension == ".sh"):
		return bash, "sh"
	case program == "zsh", program == "ksh": // their syntax is wider than the parser's
		return otherLanguage, program
	case shell.IsShell(program):
		return bash, program
	case strings.HasPrefix(program, "python3"), program == "python", program == "py", program == "uv":
		return python, program
	case !isJavaScriptRuntime(program), extension == ".tsx", extension == ".jsx":
		return otherLanguage, program
	case strings.HasSuffix(extension, "ts"), extension == "" && program != "node":
		return typescript, program
	}
	return javascript, program
}

func isJavaScriptRuntime(program string) bool {
	switch program {
	case "node", "nodejs", "tsx", "ts-node", "bun", "deno", "npx":
		return true
	}
	return false
}
