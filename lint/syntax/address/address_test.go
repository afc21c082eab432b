package address

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]Address{
		"":                            {},
		"*.example.com:443":           {Host: "*.example.com:443"},
		"https://a:b@c@${HOST}/x?y@z": {"https", "a:b@c", "${HOST}", "/x?y@z"},
		"example.com?next=http://b":   {Host: "example.com", Rest: "?next=http://b"},
	} {
		if got := Split(text); got != want {
			t.Errorf("Split(%q) = %+v, want %+v", text, got, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("https://a:b@example.com:80/x?y#z")
	f.Fuzz(func(t *testing.T, text string) {
		if a := Split(text); !strings.HasSuffix(text, a.Host+a.Rest) || strings.ContainsAny(a.Host, "@/?#") {
			t.Errorf("Split(%q) = %+v", text, a)
		}
	})
}

func TestIsLocalHost(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost:80": true, "127.0.0.2": true, "[::1]:80": true,
		"10.0.0.1:1": false, "db": true, "host.docker.internal": true,
		"example.com": false, "localhost.example.com": false, "203.0.113.7:80": false, "[2001:db8::1]": false,
	} {
		if IsLocalHost(host) != want {
			t.Errorf("IsLocalHost(%q) is not %v", host, want)
		}
	}
}
