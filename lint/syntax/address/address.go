// Package address splits a URL as it is written. Unlike net/url it takes variables, wildcards and a missing scheme.
package address

import "strings"

// Address holds the parts of a URL, in their own case.
type Address struct {
	// Scheme is "" if there is no "://".
	Scheme string
	// User is what stands before an "@" in front of the host.
	User string
	// Host includes the port.
	Host string
	// Rest is the path, the query and the fragment.
	Rest string
}

// Split never fails: a part that the text lacks is "".
func Split(text string) Address {
	var a Address
	if scheme, rest, found := strings.Cut(text, "://"); found && !strings.ContainsAny(scheme, "/?#") {
		a.Scheme, text = scheme, rest
	}
	if end := strings.IndexAny(text, "/?#"); end >= 0 {
		text, a.Rest = text[:end], text[end:]
	}
	at := strings.LastIndexByte(text, '@')
	a.User, a.Host = text[:max(at, 0)], text[at+1:]
	return a
}
