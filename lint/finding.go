package lint

import (
	"cmp"
	"fmt"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// Place is a range in a file.
type Place struct {
	File *claude.File
	Span source.Span
	// Source is the text that Span refers to. It is set, and never nil, in the findings of a Result.
	Source *source.File
}

// Path is the file's absolute path.
func (p Place) Path() string { return p.File.Path }

// Range gives the start and the end. A finding about a whole file covers its first line.
func (p Place) Range(unit source.Unit) (start, end source.Position) {
	span := p.Span
	if span.IsZero() {
		span = p.Source.Line(1)
	}
	return p.Source.Position(span.Start, unit), p.Source.Position(span.End, unit)
}

// Node is the JSON value at the place, or nil in another kind of file.
func (p Place) Node() *doc.Node {
	if p.File.JSON == nil || p.Span.IsZero() {
		return nil
	}
	return p.File.Tree.At(p.Span.Start)
}

// Related is another place that explains a finding.
type Related struct {
	Place
	Note string
	// Culprit marks the place where the mistake is written, such as a line of a script.
	// Editors show the finding there too.
	Culprit bool
}

// Finding is one mistake at one place.
type Finding struct {
	Place
	Rule     *Rule
	Severity Severity
	// Message says what is wrong, and Effect what Claude does about it.
	Message, Effect string
	Related         []Related
	Fix             *Fix
	// Repeats are the findings that Fold lets this one speak for.
	Repeats []*Finding
	// FoldedFrom is the severity that one of those had before, and zero in any other finding.
	FoldedFrom Severity

	cause string
}

// As gives the finding another severity than its rule's.
func (f *Finding) As(severity Severity) *Finding {
	f.Severity = severity
	return f
}

// At narrows a finding on a string to the first place in it where part is written, plainly or with JSON's escapes.
func (f *Finding) At(part string) *Finding {
	escaped := doc.String(part)
	for _, written := range [...]string{escaped[1 : len(escaped)-1], part} {
		if at := strings.Index(f.Span.In(f.Source.Text), written); at >= 0 && part != "" {
			f.Span = source.SpanAt(f.Span.Start+at, len(written))
			break
		}
	}
	return f
}

// Costs sets the Effect: what Claude does in this case, in place of the rule's general one.
func (f *Finding) Costs(format string, args ...any) *Finding {
	f.Effect = fmt.Sprintf(format, args...)
	return f
}

// Loses takes the Effect from a problem of the model, if that has one.
func (f *Finding) Loses(problem *claude.Problem) *Finding {
	f.Effect = cmp.Or(problem.Effect(), f.Effect)
	return f
}

// DropsFile says that Claude discards the whole file, and what is lost with it.
func (f *Finding) DropsFile() *Finding {
	f.Effect = f.File.DropEffect()
	return f
}

// IfCaseMatters confines the effect to Linux, where the name of a file differs from the right one only in case.
func (f *Finding) IfCaseMatters(name, right string) *Finding {
	if name != right && strings.EqualFold(name, right) && !f.File.Target().OS.IgnoresCase() {
		f.Effect = "on Linux, " + f.Effect + "; macOS and Windows ignore the case"
	}
	return f
}

// See adds a related place.
func (f *Finding) See(file *claude.File, span source.Span, note string) *Finding {
	f.Related = append(f.Related, Related{Place: Place{File: file, Span: span}, Note: note})
	return f
}

// CausedAt is See for the place in another file where the mistake is written.
func (f *Finding) CausedAt(file *claude.File, span source.Span, note string) *Finding {
	f.See(file, span, note)
	f.Related[len(f.Related)-1].Culprit = true
	return f
}

// SafeFix offers edits that make the file do what it clearly says.
func (f *Finding) SafeFix(title string, edits ...source.Edit) *Finding {
	return f.EditFix(title, true, edits...)
}

// UnsafeFix offers edits that guess, or that change what is allowed.
func (f *Finding) UnsafeFix(title string, edits ...source.Edit) *Finding {
	return f.EditFix(title, false, edits...)
}

// EditFix is SafeFix or UnsafeFix, for a fault whose safety depends on the case. Without edits there is no fix.
func (f *Finding) EditFix(title string, safe bool, edits ...source.Edit) *Finding {
	if len(edits) == 0 {
		return f
	}
	return f.WithFix(&Fix{Title: title, Safe: safe, Changes: []Change{{Op: Edit, Path: f.Path(), Edits: edits}}})
}

// Unsafe makes the fix that was offered, if any, wait for --unsafe.
func (f *Finding) Unsafe() *Finding {
	if f.Fix != nil {
		f.Fix.Safe = false
	}
	return f
}

// WithFix offers a fix of any kind; nil is none.
func (f *Finding) WithFix(fix *Fix) *Finding {
	f.Fix = fix
	return f
}

// RecodeFix offers to save the finding's file as UTF-8 without a byte order mark.
func (f *Finding) RecodeFix() *Finding {
	return f.WithFix(&Fix{Title: "save it as plain UTF-8", Safe: true, Changes: []Change{{Op: Recode, Path: f.Path()}}})
}
