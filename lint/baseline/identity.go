package baseline

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// Identity tells a finding from others, whatever its line, its file's layout or its message's wording.
type Identity struct {
	Rule string `json:"rule"`
	// Path is relative to the repository.
	Path string `json:"path"`
	// Culprit is a hash of the faulty text and its keys. No secret goes into it, so none can be guessed from it.
	Culprit string `json:"culprit"`
}

// Identify gives a finding its identity.
func Identify(finding *lint.Finding) Identity { return identify(finding, secret.InCulprit) }

// storedIdentities gives the identities of the first release, which left fewer secrets out of the hash.
type storedIdentities map[*source.File][]source.Span

func (s storedIdentities) identify(finding *lint.Finding) Identity {
	return identify(finding, func(file *source.File, span source.Span) []source.Span {
		if _, searched := s[file]; !searched {
			s[file] = secret.FindAsStored(file.Text)
		}
		return secret.Touching(s[file], span)
	})
}

// secretFinder returns the secrets that reach into a span.
type secretFinder func(*source.File, source.Span) []source.Span

func identify(finding *lint.Finding, secretsIn secretFinder) Identity {
	root := finding.File.Root
	path := source.Rel(cmp.Or(root.Repo, root.Config.Dir, filepath.Dir(root.Dir)), finding.Path())
	return Identity{finding.Rule.Name, strings.ToValidUTF8(path, "\uFFFD"), hash(culprit(finding, secretsIn))}
}

// Fingerprints gives each finding a hash that is unique in the run and stable across runs.
func Fingerprints(findings []*lint.Finding) []string {
	seen := map[Identity]int{}
	prints := make([]string, len(findings))
	for i, finding := range findings {
		identity := Identify(finding)
		seen[identity]++
		prints[i] = hash(identity.Rule + "\x00" + identity.Path + "\x00" + identity.Culprit + strconv.Itoa(seen[identity]))
	}
	return prints
}

func culprit(finding *lint.Finding, secretsIn secretFinder) string {
	file, node := finding.Source, finding.Node()
	if node == nil || !node.Whole().Contains(finding.Span.End) {
		words := strings.Fields(secret.Hide(file.Text, finding.Span, secretsIn(file, finding.Span)))
		return strings.Trim(strings.Join(words, " "), `"'`)
	}
	text := ""
	if !node.Is(schema.Object|schema.Array) && finding.Span != node.KeySpan && len(secretsIn(file, node.Span)) == 0 {
		text = node.Text
	}
	// List positions are left out, since they shift when an item is added.
	for ; node != nil; node = node.Parent {
		text = node.Key + "\x00" + text
	}
	return text
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}
