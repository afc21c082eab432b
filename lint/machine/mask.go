package machine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/sliceutil"
)

const (
	// shortestSecret keeps a value such as "true" from being hidden wherever it occurs.
	shortestSecret = 6
	// quoteLimit is how many characters of a program's output a message shows.
	quoteLimit = 200
	// scanLimit is how many bytes of it are searched for secrets first.
	scanLimit = 64 << 10
)

// Masker hides the credentials that a program is given, since it may print them with nothing to give them away.
// It is not safe for concurrent use. The zero value hides only what looks like a secret.
type Masker struct {
	// find adds the secrets. It runs at the first need, because most launches that doctor looks at show no text.
	find    func(*Masker)
	secrets []string
}

func (m *Masker) known() []string {
	if find := m.find; find != nil {
		m.find = nil
		find(m)
	}
	return m.secrets
}

// maskSecrets gives a complete launch its Masker. Of the variables that the configuration sets, any may be a secret.
func (l *Launch) maskSecrets(configured ...map[string]string) {
	given := *l
	l.find = func(m *Masker) { m.findSecrets(&given, configured) }
}

func (m *Masker) findSecrets(l *Launch, configured []map[string]string) {
	add := func(place secret.Place, name, value string) {
		for _, span := range secret.FindIn(place, name, value) {
			m.AddSecret(span.In(value))
		}
	}
	add(secret.Address, "", l.URL)
	flag := ""
	for _, argument := range l.Args {
		// To hide a subcommand or a module's name wherever it occurs would make the output unreadable.
		if secret.IsName(flag) || !isPlainWords(argument) {
			add(secret.Argument, flag, argument)
		}
		if flag = argument; !strings.HasPrefix(flag, "-") || strings.Contains(flag, "=") {
			flag = ""
		}
	}
	for name, value := range l.Headers {
		add(secret.Header, name, value)
	}
	for name, value := range l.Env {
		add(secret.Elsewhere, name, value)
	}
	for _, variables := range configured {
		for name, value := range variables {
			add(secret.Variable, name, value)
		}
	}
}

// isPlainWords reports whether a text is made of short words in letters, such as mcp-server-time.
func isPlainWords(text string) bool {
	const longestWord = 15
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" -_./", r) })
	return sliceutil.All(words, func(word string) bool {
		return len(word) <= longestWord && ascii.Only(word, ascii.Lower+ascii.Upper)
	})
}

// AddSecret makes Hide mask a value, also without a scheme such as "Bearer".
func (m *Masker) AddSecret(value string) {
	texts := []string{value}
	if words := strings.Fields(value); len(words) == 2 {
		texts = append(texts, words[1])
	}
	for _, text := range texts {
		if len(text) >= shortestSecret && !strings.Contains(text, "${") && !slices.Contains(m.secrets, text) {
			m.secrets = append(slices.Clip(m.secrets), text)
		}
	}
	// One secret may hold another.
	slices.SortFunc(m.secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// Hide masks the program's own secrets, and whatever else looks like one.
func (m *Masker) Hide(text string) string {
	for _, known := range m.known() {
		text = strings.ReplaceAll(text, known, secret.Hidden)
	}
	return secret.Mask(text)
}

// HideCredentials masks only those of the program's secrets that cannot be ordinary words, for text that is kept.
func (m *Masker) HideCredentials(text string) string {
	for _, known := range m.known() {
		if secret.IsCredential("token", known) {
			text = strings.ReplaceAll(text, known, secret.Hidden)
		}
	}
	return text
}

// Quote puts a program's output in a message: masked, inert, on one line, and cut if it is long.
func (m *Masker) Quote(text string) string {
	text = strings.TrimSpace(m.Hide(text[:min(len(text), scanLimit)]))
	return strings.ReplaceAll(strconv.Quote(doc.Shorten(text, quoteLimit)), `\\`, `\`)
}
