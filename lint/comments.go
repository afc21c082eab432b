package lint

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
)

// The comments that silence rules in Markdown.
const (
	DisableInFile   = "mcplint-disable"
	DisableNextLine = DisableInFile + "-next-line"
)

// directive is one rule's name in a comment.
type directive struct {
	ruleAtLine
	place Place
}

// ruleAtLine is a rule on one line, or with line 0 in the whole file.
type ruleAtLine struct {
	rule string
	line int
}

func directivesOf(file *claude.File) (directives []directive) {
	text := file.Source
	// Few texts have a "<", so the opener is found several times faster than the word.
	if text == nil || file.Kind&discover.JSONKinds != 0 || !strings.Contains(text.Text, "<!--") {
		return nil
	}
	markdown := doc.ScanMarkdown(text.Text, 0)
	var comment source.Span
	for offset := range markdown.Find(DisableInFile, doc.Comment) {
		// Only the first mention in a comment is a directive.
		if offset < comment.End {
			continue
		}
		comment = markdown.Region(offset).Span
		// What follows "--" is a reason.
		list, _, _ := strings.Cut(text.Text[offset:comment.End], "--")
		words := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r <= ' ' })
		line := 0
		if words[0] == DisableNextLine {
			line = text.Position(comment.End-1, source.Bytes).Line + 1
		} else if words[0] != DisableInFile {
			continue
		}
		for _, rule := range union(words[1:]) {
			directives = append(directives, directive{ruleAtLine{rule, line}, Place{file, comment, text}})
		}
	}
	return directives
}

// disabledBy reports whether one of the comments silences the finding, and marks that comment.
func (f *Finding) disabledBy(comments map[ruleAtLine]bool) bool {
	if len(comments) == 0 {
		return false
	}
	for _, line := range [...]int{f.Source.Position(f.Span.Start, source.Bytes).Line, 0} {
		if _, found := comments[ruleAtLine{f.Rule.Name, line}]; found {
			comments[ruleAtLine{f.Rule.Name, line}] = true
			return true
		}
	}
	return false
}
