package secret

import (
	"slices"
	"strings"

	"mcplint/lint/source"
)

// startLength is how much of a secret must show before it is recognised.
const startLength = 6

// Known holds the secrets of some texts. A message or a fix may repeat one without the key that
// gives it away, and may cut it short.
type Known struct{ sorted []string }

// Collect finds the secrets of the files.
func Collect(files ...*source.File) Known {
	var secrets []string
	for _, file := range files {
		for _, span := range file.Secrets(Find) {
			if found := span.In(file.Text); len(found) >= startLength {
				// A message shows the value, not the escapes of its JSON.
				secrets = append(secrets, found, strings.ReplaceAll(strings.ReplaceAll(found, `\\`, `\`), `\/`, "/"))
			}
		}
	}
	slices.Sort(secrets)
	return Known{slices.Compact(secrets)}
}

// Mask hides the known secrets.
func (k Known) Mask(text string) string {
	var spans []source.Span
	for at := 0; at+startLength <= len(text) && len(k.sorted) > 0; at++ {
		if length := k.shown(text[at:]); length > 0 {
			spans = append(spans, source.Span{Start: at, End: at + length})
			at += length - 1
		}
	}
	return hide(text, spans)
}

// shown is the length of the secret at the start of text, whole or cut by an ellipsis; or 0.
func (k Known) shown(text string) int {
	// The secret that shares the most with the text is its neighbour in the order.
	at, _ := slices.BinarySearch(k.sorted, text)
	longest := 0
	for _, neighbour := range k.sorted[max(at-1, 0):min(at+1, len(k.sorted))] {
		longest = max(longest, sharedLength(neighbour, text))
	}
	for length := longest; length >= startLength; length-- {
		if _, whole := slices.BinarySearch(k.sorted, text[:length]); whole || strings.HasPrefix(text[length:], "…") {
			return length
		}
	}
	return 0
}

func sharedLength(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
