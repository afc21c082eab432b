package anyof

import "testing"

func TestPlaces(t *testing.T) {
	for text, want := range map[string][3]bool{
		"": {}, "x": {}, "ax": {true, false, true}, "xb": {false, true, true}, "xbx": {false, false, true},
	} {
		if got := [3]bool{Prefix(text, "a", "b"), Suffix(text, "a", "b"), Substring(text, "a", "b")}; got != want {
			t.Errorf("%q: prefix, suffix and substring are %v, want %v", text, got, want)
		}
	}
}
