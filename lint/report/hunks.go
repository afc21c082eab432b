package report

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// patchLine is a line of a hunk as it is shown.
type patchLine struct {
	udiff.Line
	// from and to are its line numbers in the old and the new text. On the side that lacks it, that is the next line's.
	from, to int
	// masked is set if part of the line is hidden or escaped.
	masked bool
}

func (l patchLine) isChange() bool { return l.Kind != udiff.Equal }
func (l patchLine) isMasked() bool { return l.masked }

// differ makes diffs with the secrets masked.
type differ struct {
	// known holds the secrets of the old files, since a fix may move one under a harmless-looking key.
	known secret.Known
	// isCulprit reports whether a masked value is itself the subject of a fix, in which case it is shown.
	isCulprit func(value string) bool
}

func newDiffer(fixed []*lint.Finding, differences []*fix.Difference) differ {
	var texts []*source.File
	for _, d := range differences {
		if d.Before != nil {
			texts = append(texts, d.Before)
		}
	}
	culprits := map[string]bool{}
	for _, finding := range fixed {
		hidden := secret.InCulprit(finding.Source, finding.Span)
		for _, span := range secret.In(finding.Source, finding.Span) {
			if len(secret.Touching(hidden, span)) == 0 {
				culprits[span.In(finding.Source.Text)] = true
			}
		}
	}
	isCulprit := func(value string) bool { return culprits[value] }
	return differ{secret.Collect(texts...).Except(isCulprit), isCulprit}
}

// hunks diffs two files, either of which may be nil. It also returns the start line of each hunk with masked text.
func (d differ) hunks(before, after *source.File) (hunks []*udiff.Hunk, masked []int) {
	old := patchText(before)
	// It fails only for edits that overlap.
	diff, _ := udiff.ToUnifiedDiff("", "", old, udiff.Lines(old, patchText(after)), udiff.DefaultContextLines)
	for _, whole := range diff.Hunks {
		for _, lines := range avoidMaskedContext(d.show(whole, before, after)) {
			hunk := &udiff.Hunk{FromLine: lines[0].from, ToLine: lines[0].to}
			for _, line := range lines {
				hunk.Lines = append(hunk.Lines, line.Line)
			}
			hunks = append(hunks, hunk)
			if slices.ContainsFunc(lines, patchLine.isMasked) {
				masked = append(masked, hunk.FromLine)
			}
		}
	}
	return hunks, masked
}

func (d differ) show(hunk *udiff.Hunk, before, after *source.File) (lines []patchLine) {
	from, to := hunk.FromLine, hunk.ToLine
	for _, line := range hunk.Lines {
		file, number := before, from
		if line.Kind == udiff.Insert {
			file, number = after, to
		}
		shown := d.showLine(file, number, line)
		lines = append(lines, patchLine{udiff.Line{Kind: line.Kind, Content: shown}, from, to, shown != line.Content})
		if line.Kind != udiff.Insert {
			from++
		}
		if line.Kind != udiff.Delete {
			to++
		}
	}
	return lines
}

func (d differ) showLine(file *source.File, number int, line udiff.Line) string {
	text, mark := line.Content, ""
	if number == 1 && file.Encoding == source.UTF8BOM {
		text, mark = text[len(source.ByteOrderMark):], source.ByteOrderMark
	}
	span := source.SpanAt(file.Line(number).Start, len(strings.TrimRight(text, "\r\n")))
	shown := secret.Hide(file.Text, span, secret.InChange(file, span, d.isCulprit))
	if line.Kind == udiff.Insert {
		shown = d.known.Mask(shown)
	}
	return mark + Escape(shown) + text[span.End-span.Start:]
}

// avoidMaskedContext splits a hunk to leave out masked context lines, so that the patch still applies. The line right
// after a change must stay: without it, git expects the change at the end of the file.
func avoidMaskedContext(lines []patchLine) (hunks [][]patchLine) {
	start := 0
	for i, line := range lines {
		if line.masked && !line.isChange() && (i == 0 || !lines[i-1].isChange()) {
			hunks = append(hunks, lines[start:i])
			start = i + 1
		}
	}
	return slices.DeleteFunc(append(hunks, lines[start:]), func(hunk []patchLine) bool {
		return !slices.ContainsFunc(hunk, patchLine.isChange)
	})
}

func patchText(file *source.File) string {
	switch {
	case file == nil:
		return ""
	case file.Encoding == source.UTF8BOM:
		return source.ByteOrderMark + file.Text
	}
	return file.Text
}
