package lint

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// finish gives findings the text that they refer to, and masks the secrets that they quote.
func (s *Session) finish(findings []*Finding) {
	if len(findings) == 0 {
		return
	}
	secrets := secret.Collect(s.attachTexts(findings)...)
	for _, finding := range findings {
		client := finding.File.ReadBy()
		if client.Unverified && strings.Contains(finding.Message+finding.Effect, client.Name) {
			finding.Unobserved()
		}
		if finding.File.NotMeantToLoad {
			finding.As(Info)
		}
		culprit := secret.CulpritValue(finding.Source, finding.Span)
		mask := func(text string) string { return secrets.MaskAbout(culprit, text) }
		finding.Message, finding.Effect = mask(finding.Message), mask(finding.Effect)
		for i, other := range finding.Related {
			finding.Related[i].Note = mask(other.Note)
		}
		if finding.File.Scope == schema.Managed && !s.options.User && !s.targets.Covers(finding.Path()) {
			finding.Fix = nil // a policy to judge under is not the repository's to change
		}
		if fix := finding.Fix; fix != nil {
			fix.Title, fix.Declined = mask(fix.Title), mask(fix.Declined)
			fix.baseOn(finding.Place)
		}
	}
}

// Unobserved marks a finding about a client that was never run, which is a warning at most.
func (f *Finding) Unobserved() {
	f.Severity = min(f.Severity, Warning)
	f.Effect += " (going by its documentation; not observed)"
}

// attachTexts sets the Source of every place, and returns the text of each file once.
func (s *Session) attachTexts(findings []*Finding) (texts []*source.File) {
	sources := map[*claude.File]*source.File{}
	listed := map[*source.File]bool{}
	attach := func(place *Place) {
		if place.Source == nil {
			if sources[place.File] == nil {
				sources[place.File] = s.textOf(place.File)
			}
			place.Source = sources[place.File]
		}
		// A summarized file may have changed before it was read again.
		place.Span.End = min(place.Span.End, len(place.Source.Text))
		place.Span.Start = min(place.Span.Start, place.Span.End)
		if !listed[place.Source] {
			listed[place.Source] = true
			texts = append(texts, place.Source)
		}
	}
	for _, finding := range findings {
		for _, place := range finding.places() {
			attach(place)
		}
	}
	return texts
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

// baseOn fills in the Base of the changes to the finding's own file.
func (f *Fix) baseOn(own Place) {
	for i := range f.Changes {
		if change := &f.Changes[i]; change.Base == nil && change.Path == own.Path() && change.Op != Move {
			change.Base = own.Source
		}
	}
}
