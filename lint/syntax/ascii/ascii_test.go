package ascii

import "testing"

func TestClassesAgreeWithSets(t *testing.T) {
	for r := range rune(0x200) {
		for set, got := range map[string]bool{
			Digits: IsDigit(r), Lower: IsLower(r), Upper: IsUpper(r),
			Lower + Upper: IsLetter(r), Lower + Upper + Digits + "_": IsWord(r),
		} {
			if want := Only(string(r), set); got != want {
				t.Errorf("%q in %q: got %v, want %v", r, set, got, want)
			}
		}
	}
}

func TestIsName(t *testing.T) {
	for text, want := range map[string]bool{"a-B2": true, "": false, "a_b": false, "é": false, "a\xff": false} {
		if got := IsName(text, "-."); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestLeading(t *testing.T) {
	for text, want := range map[string]string{"": "", "12": "12", "12k3": "12", "k3": ""} {
		if got := Leading(text, Digits); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
