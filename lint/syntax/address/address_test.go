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
