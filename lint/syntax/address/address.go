// Package address reads URLs and hosts as they are written. Unlike net/url it takes variables, wildcards and a missing
// scheme.
package address

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint/syntax/ascii"
)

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

// IsLocalHost reports whether a host, with or without its port, is this machine or a close neighbour, such as a
// container.
func IsLocalHost(host string) bool {
	if inner, bracketed := strings.CutPrefix(host, "["); bracketed {
		host, _, _ = strings.Cut(inner, "]")
	} else {
		host, _, _ = strings.Cut(host, ":")
	}
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	host = strings.ToLower(strings.TrimSuffix(host, "."))
	dot := strings.LastIndexByte(host, '.')
	return dot < 0 || slices.Contains([]string{"localhost", "local", "localdomain"}, host[dot+1:]) ||
		strings.HasSuffix(host, ".docker.internal")
}

// IsURL reports whether JavaScript's URL takes the text, as far as a scheme, a host and a port decide that.
func IsURL(text string) bool {
	scheme, rest, found := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	if !found || !ascii.IsName(scheme, "+-.") || !ascii.IsLetter(scheme[0]) {
		return false
	}
	if !slices.Contains([]string{"http", "https", "ws", "wss"}, scheme) {
		return true
	}
	authority := strings.TrimLeft(rest, `/\`)
	if end := strings.IndexAny(authority, `/\?#`); end >= 0 {
		authority = authority[:end]
	}
	host, port, _ := strings.Cut(authority[strings.LastIndex(authority, "@")+1:], ":")
	if strings.HasPrefix(host, "[") {
		return true
	}
	_, err := strconv.ParseUint(cmp.Or(port, "0"), 10, 16)
	return err == nil && host != "" && !strings.ContainsAny(host, " <>^|[]")
}
