package unicodename

import "testing"

func TestNames(t *testing.T) {
	for text, want := range map[string]string{"café-2": "café-2", "日本語。": "日本語", "a_b": "a", "/a": "", "": ""} {
		if got := LeadingName(text, "-"); got != want {
			t.Errorf("LeadingName(%q) = %q, want %q", text, got, want)
		}
		if got := IsName(text, "-"); got != (text == "café-2") {
			t.Errorf("IsName(%q) = %v", text, got)
		}
	}
}
