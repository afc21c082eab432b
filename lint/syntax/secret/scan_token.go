package secret

import (
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
)

// tokenPrefixes start the keys of well-known services.
var tokenPrefixes = [...]string{
	"sk-", "sk_", "rk_live_", "rk_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-",
	"glsa_", "xoxb-", "xoxp-", "xoxa-", "xoxc-", "xoxd-", "xoxs-", "xapp-", "AKIA", "ASIA", "AIza", "GOCSPX-", "ya29.",
	"npm_", "pypi-", "hf_", "gsk_", "xai-", "pplx-", "tvly-", "ctx7sk-", "fc-", "figd_", "lin_api_", "ntn_", "secret_",
	"sbp_", "sb_secret_", "sntrys_", "sntryu_", "shpat_", "dop_v1_", "dckr_pat_", "ATATT", "SG.", "r8_", "eyJ",
}

// webhookPrefixes start the part of a URL's path that is all one needs to use it.
var webhookPrefixes = [...]string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "mcp.zapier.com/api/mcp/s/"}

// shortestToken is the least number of characters after a prefix.
const shortestToken = 12

// prefixedKey reads a key that has a well-known prefix.
func (s *scanner) prefixedKey(word source.Span) source.Span {
	// The word may start with the "-" of a default, or with the "n" of an escaped line break.
	at := s.skip(word.Start, func(c byte) bool { return c == '-' })
	if at > 0 && s.text[at-1] == '\\' && s.has(at, "n") && !s.has(at, "npm_") && !s.has(at, "ntn_") {
		at++
	}
	rest := s.text[at:]
	// Most words of prose end sooner than any token, which spares them the list of prefixes.
	if len(rest) < shortestToken || strings.IndexByte(rest[:shortestToken], ' ') >= 0 {
		return source.Span{}
	}
	starts := func(prefix string) bool { return rest[0] == prefix[0] && strings.HasPrefix(rest, prefix) }
	if i := slices.IndexFunc(tokenPrefixes[:], starts); i >= 0 {
		return s.tokenBody(at, at+len(tokenPrefixes[i]), '.')
	}
	if i := slices.IndexFunc(webhookPrefixes[:], starts); i >= 0 {
		at += len(webhookPrefixes[i])
		return s.tokenBody(at, at, '/')
	}
	return source.Span{}
}

func (s *scanner) tokenBody(start, bodyStart int, joiner byte) source.Span {
	inToken := func(c byte) bool { return isWordByte(c) || c == joiner }
	head := scanner{text: s.text[:min(bodyStart+lookahead, len(s.text))]}
	body := s.text[bodyStart:head.skip(bodyStart, inToken)]
	isSample := IsPlaceholder(body) || s.mode == strict && isSampleToken(body)
	if len(body) < shortestToken || !hasKeyLikeRun(body) || isSample {
		return source.Span{}
	}
	token := strings.TrimRight(s.text[start:s.skip(bodyStart, inToken)], string(joiner))
	return source.SpanAt(start, len(token))
}

// hasKeyLikeRun tells a key from a name with the same prefix, such as npm_config_registry.
func hasKeyLikeRun(body string) bool {
	return hasRun(body, func(run string) bool { return len(run) >= 16 || len(run) >= 8 && !isProse(run) })
}

func isSampleToken(body string) bool {
	return len(body) < 16 || strings.Contains(strings.ToLower(body), "example")
}

// privateKey reads the body of a PEM block, which may be cut short.
func (s *scanner) privateKey(at int) source.Span {
	label, _, closed := strings.Cut(s.ahead(at), "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return source.Span{}
	}
	at += len(label) + len("-----")
	body, _, _ := strings.Cut(s.text[at:], "-----")
	body, _, _ = strings.Cut(body, `"`)
	start := at + len(body) - len(strings.TrimLeft(body, " \r\n"))
	body = strings.TrimSpace(body)
	if len(body) < randomLength {
		return source.Span{}
	}
	return source.SpanAt(start, len(body))
}

// generatedKey returns the word if it is a random key of no known format. A one-letter flag may precede it.
func (s *scanner) generatedKey(word source.Span) source.Span {
	if s.mode == strict {
		return source.Span{}
	}
	if s.mode == masking && word.End-word.Start > len("-p") && s.has(word.Start, "-") && !s.has(word.Start, "--") {
		word.Start += len("-p")
	}
	if text := word.In(s.text); isGeneratedKey(text) || s.mode == masking && (isGeneratedPassword(text) || isHexKey(text)) {
		return word
	}
	return source.Span{}
}

// isHexKey recognises 128 bits in hex, the usual size of a key. The names of commits and images are longer.
func isHexKey(word string) bool {
	return len(word) == 32 && ascii.Only(word, ascii.Hex) && isMixed(word)
}
