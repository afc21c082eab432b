package hookscript

import (
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// MaxSize is the size of the largest script that is analyzed. Larger ones are generated bundles.
const MaxSize = 256 << 10

// unit is a piece of source code: a script, or inline code such as the argument of python3 -c.
type unit struct {
	text string
	// file is set for a script. Inline code has within instead, its place in the enclosing code.
	file   *source.File
	within place
	// language is javascript for TypeScript too.
	language language
	// isModule marks an ES module that Node.js runs, and isImported a file that is imported or sourced.
	isModule, isImported bool
}

func (u *unit) path() string {
	if u.file == nil {
		return ""
	}
	return u.file.Path
}

// place is a range in a unit. Turning it into a Location may take a search, so that is put off until it is needed.
type place struct {
	unit       *unit
	start, end int32
}

func (u *unit) place(span source.Span) place {
	end := min(span.End, len(u.text))
	return place{u, int32(min(span.Start, end)), int32(end)}
}

// or returns p, or the other place if p is unset.
func (p place) or(other place) place {
	if p.unit == nil || p.end == 0 && other.unit != nil {
		return other
	}
	return p
}

func (p place) text() string { return p.unit.text[p.start:p.end] }

// findWord narrows the place to the first occurrence of the whole word, if there is one.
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

// after returns the part of the outer place that follows p, or all of it if nothing does.
func (p place) after(outer place) place {
	if p.end < outer.end {
		outer.start = p.end
	}
	return outer
}

// resolve maps the place to a file. Inline code that quoting has changed is searched for by its words.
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
