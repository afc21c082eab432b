// Package secret finds credentials in raw text, so that output can hide them and a rule can report them.
package secret

import (
	"slices"
	"strings"

	"mcplint/lint/source"
)

// Hidden stands in for a secret. It is a placeholder itself, so masking twice changes nothing.
const Hidden = "****"

// Find returns the secrets in any text, well-formed or not, in order and without overlap.
// It serves masking, so in doubt it finds; but a variable or a placeholder is never a secret.
func Find(text string) []source.Span { return (&scanner{text: text}).scan() }

// Mask hides the secrets that Find finds.
func Mask(text string) string { return hide(text, Find(text)) }

// MaskValue is Mask for a value that stands under a name: a variable's, a header's or the flag before it.
func MaskValue(name, value string) string {
	return hide(value, (&scanner{text: value}).scanUnder(name))
}

func hide(text string, spans []source.Span) string {
	if len(spans) == 0 {
		return text
	}
	edits := make([]source.Edit, len(spans))
	for i, span := range spans {
		edits[i] = source.Edit{Span: span, Text: Hidden}
	}
	return source.Apply(text, edits)
}

// Credentials returns the parts of a value that are very probably real credentials.
// The name, which may be "", is the variable's, the header's or the flag before the value.
func Credentials(name, value string) []source.Span {
	if slices.ContainsFunc(words(name), isPublicWord) {
		return nil
	}
	return (&scanner{text: value, strict: true}).scanUnder(name)
}

// IsCredential reports whether Credentials finds any.
func IsCredential(name, value string) bool { return len(Credentials(name, value)) > 0 }

// IsName reports whether a variable, header, flag or parameter of that name holds a credential.
func IsName(name string) bool { return classify(name) == certain }

// IsParameter is IsName for the query of a URL, where shorter names are usual.
func IsParameter(name string) bool {
	return IsName(name) || slices.Contains([]string{"key", "sig", "signature"}, strings.ToLower(name))
}
