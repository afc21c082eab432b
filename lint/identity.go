package lint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"strings"

	"mcplint/lint/baseline"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// Identity is what a baseline knows the finding by.
func (f *Finding) Identity() baseline.Identity { return identify(f, secret.InCulprit) }

// storedIdentities gives the identities of the first release, which left fewer secrets out of the hash.
type storedIdentities map[*source.File][]source.Span

func (s storedIdentities) identify(finding *Finding) baseline.Identity {
	return identify(finding, func(file *source.File, span source.Span) []source.Span {
		if _, searched := s[file]; !searched {
			s[file] = secret.FindAsStored(file.Text)
		}
		return secret.Touching(s[file], span)
	})
}

// secretFinder returns the secrets that reach into a span.
type secretFinder func(*source.File, source.Span) []source.Span

func identify(finding *Finding, secretsIn secretFinder) baseline.Identity {
	root := finding.File.Root
	path := source.Rel(cmp.Or(root.Repo, root.Config.Dir, filepath.Dir(root.Dir)), finding.Path())
	return baseline.Identity{
		Rule: finding.Rule.Name, Path: strings.ToValidUTF8(path, "\uFFFD"), Culprit: hash(culprit(finding, secretsIn)),
	}
}

// Fingerprints gives each finding a hash that is unique in the run and stable across runs.
func Fingerprints(findings []*Finding) []string {
	seen := map[baseline.Identity]int{}
	prints := make([]string, len(findings))
	for i, finding := range findings {
		id := finding.Identity()
		seen[id]++
		prints[i] = hash(fmt.Sprintf("%s\x00%s\x00%s%d", id.Rule, id.Path, id.Culprit, seen[id]))
	}
	return prints
}

// culprit is the text that a finding is about, without secrets. In JSON the keys that lead to it are part of it.
func culprit(finding *Finding, secretsIn secretFinder) string {
	file, node := finding.Source, finding.Node()
	if node == nil || !node.Whole().Contains(finding.Span.End) {
		return normalized(secret.Hide(file.Text, finding.Span, secretsIn(file, finding.Span)))
	}
	text := ""
	if !node.IsContainer() && finding.Span != node.KeySpan && len(secretsIn(file, node.Span)) == 0 {
		text = node.Text
	}
	// List positions are left out, since they shift when an item is added.
	for ; node != nil; node = node.Parent {
		text = node.Key + "\x00" + text
	}
	return text
}

// normalized is a text without its layout and its outer quotes.
func normalized(text string) string {
	return strings.Trim(strings.Join(strings.Fields(text), " "), `"'`)
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}
