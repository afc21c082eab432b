package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Unit is what a column counts.
type Unit uint8

// The units.
const (
	Characters Unit = iota
	UTF16Units
	Bytes
)

// Count measures text in the unit. Claude's length limits are in UTF16Units.
func (u Unit) Count(text string) int {
	if u == Bytes {
		return len(text)
	}
	count := 0
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
		if text[i] >= 0xF0 && u == UTF16Units { // four bytes of UTF-8 are a surrogate pair
			count++
		}
	}
	return count
}

// Offset is the byte offset in text that lies count units from its start, or its end.
func (u Unit) Offset(text string, count int) int {
	for offset := range len(text) {
		if utf8.RuneStart(text[offset]) && count <= 0 {
			return offset
		}
		count -= u.Count(text[offset : offset+1])
	}
	return len(text)
}

// Position is a line and a column, both from 1.
type Position struct{ Line, Column int }

// blockSize is the distance between the running counts, which keep columns cheap in a file of one long line.
const blockSize = 256

// lineIndex holds the line starts and the running column counts of a file. Each is built when it is first needed.
type lineIndex struct {
	split, counted sync.Once
	starts         []int
	blocks         [][Bytes]int
}

func (f *File) lineStarts() []int {
	f.index.split.Do(func() {
		// A carriage return alone ends a line too. The replacements keep all offsets.
		text := f.Text
		if strings.Contains(text, "\r") {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", " \n"), "\r", "\n")
		}
		starts := make([]int, 1, strings.Count(text, "\n")+1)
		for line := range strings.Lines(text) {
			if line[len(line)-1] == '\n' {
				starts = append(starts, starts[len(starts)-1]+len(line))
			}
		}
		f.index.starts = starts
	})
	return f.index.starts
}

// units measures a part of the text.
func (f *File) units(part Span, unit Unit) int {
	if unit == Bytes || part.End-part.Start <= 2*blockSize {
		return unit.Count(part.In(f.Text))
	}
	f.index.counted.Do(func() {
		var counts [Bytes]int
		for i := 0; i <= len(f.Text); i += blockSize {
			f.index.blocks = append(f.index.blocks, counts)
			for unit := range Bytes {
				counts[unit] += unit.Count(f.Text[i:min(i+blockSize, len(f.Text))])
			}
		}
	})
	before := func(offset int) int {
		return f.index.blocks[offset/blockSize][unit] + unit.Count(f.Text[offset-offset%blockSize:offset])
	}
	return before(part.End) - before(part.Start)
}

// Position locates a byte offset.
func (f *File) Position(offset int, unit Unit) Position {
	offset = min(offset, len(f.Text))
	starts := f.lineStarts()
	line := sort.SearchInts(starts, offset+1)
	return Position{line, f.units(Span{starts[line-1], offset}, unit) + 1}
}

// Offset is the inverse of Position. A position past the end of its line or of the file stops there.
func (f *File) Offset(at Position, unit Unit) int {
	line := f.Line(at.Line)
	return line.Start + unit.Offset(line.In(f.Text), at.Column-1)
}

// Line is the span of a line, counted from 1, without its ending.
func (f *File) Line(number int) Span {
	// A short first line, such as a shebang, is often the only one that is needed, so it skips the index.
	if number <= 1 {
		if end := strings.IndexAny(f.Text[:min(len(f.Text), blockSize)], "\r\n"); end >= 0 {
			return Span{0, end}
		}
	}
	starts := f.lineStarts()
	number = max(number, 1)
	switch {
	case number > len(starts):
		return Span{len(f.Text), len(f.Text)}
	case number == len(starts):
		return Span{starts[number-1], len(f.Text)}
	}
	start := starts[number-1]
	return Span{start, start + len(strings.TrimRight(f.Text[start:starts[number]], "\r\n"))}
}

// LineAt is the span of the line that holds offset, without its ending.
func (f *File) LineAt(offset int) Span { return f.Line(f.Position(offset, Bytes).Line) }
