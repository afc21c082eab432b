package lint

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// finish gives findings the text that they refer to, and masks the secrets that they quote.
func (s *Session) finish(findings []*Finding) {
	if len(findings) == 0 {
		return
	}
	texts := map[*claude.File]*source.File{}
	secrets := secretIndex{scanned: map[*source.File]bool{}, byStart: map[string][]string{}}
	resolve := func(place *Place) {
		if place.Source == nil {
			if texts[place.File] == nil {
				texts[place.File] = s.textOf(place.File)
			}
			place.Source = texts[place.File]
		}
		// A released file may have changed before it was read again.
		place.Span.End = min(place.Span.End, len(place.Source.Text))
		place.Span.Start = min(place.Span.Start, place.Span.End)
		secrets.add(place.Source)
	}
	for _, finding := range findings {
		resolve(&finding.Place)
		for i := range finding.Related {
			resolve(&finding.Related[i].Place)
			finding.Related[i].Note = secrets.mask(finding.Related[i].Note)
		}
		finding.Message, finding.Effect = secrets.mask(finding.Message), secrets.mask(finding.Effect)
		if fix := finding.Fix; fix != nil {
			fix.Title, fix.Declined = secrets.mask(fix.Title), secrets.mask(fix.Declined)
			for i := range fix.Changes {
				if change := &fix.Changes[i]; change.Base == nil && change.Path == finding.Path() && change.Op != Move {
					change.Base = finding.Source
				}
			}
		}
	}
}

func (s *Session) textOf(file *claude.File) *source.File {
	if file.Source != nil {
		return file.Source
	}
	if file.Err == nil {
		if text, err := s.fs(file.Root).Read(file.Path, source.MaxSize); err == nil {
			return text
		}
	}
	return &source.File{Path: file.Path}
}

// secretIndex knows the secrets of files, because a message may quote one without the key that gives
// it away, and may cut it short.
type secretIndex struct {
	scanned map[*source.File]bool
	byStart map[string][]string
}

// startLength is how much of a secret must show before it is recognised.
const startLength = 6

func (s secretIndex) add(file *source.File) {
	if s.scanned[file] {
		return
	}
	s.scanned[file] = true
	for _, span := range secret.Find(file.Text) {
		if text := span.In(file.Text); len(text) >= startLength {
			s.byStart[text[:startLength]] = append(s.byStart[text[:startLength]], text)
		}
	}
}

func (s secretIndex) mask(text string) string {
	var edits []source.Edit
	for at := 0; at+startLength <= len(text) && len(s.byStart) > 0; at++ {
		shown := 0
		for _, known := range s.byStart[text[at:at+startLength]] {
			shown = max(shown, shownOf(known, text[at:]))
		}
		if shown > 0 {
			edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at + shown}, Text: secret.Hidden})
			at += shown - 1
		}
	}
	if edits == nil {
		return text
	}
	return source.Apply(text, edits)
}

// shownOf is the length of the secret at the start of text, whole or cut by an ellipsis; or 0.
func shownOf(known, text string) int {
	if strings.HasPrefix(text, known) {
		return len(known)
	}
	if start, _, cut := strings.Cut(text, "…"); cut && strings.HasPrefix(known, start) {
		return len(start)
	}
	return 0
}
