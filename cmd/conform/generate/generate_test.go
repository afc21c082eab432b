package generate

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

func hashes(t *testing.T, seed uint64, count int) (all []string) {
	t.Helper()
	inputs, err := Sample(seed, count)
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range inputs {
		all = append(all, in.Hash())
	}
	return all
}

func TestSampleFollowsItsSeed(t *testing.T) {
	first := hashes(t, 1, 3000)
	if !slices.Equal(first, hashes(t, 1, 3000)) || slices.Equal(first, hashes(t, 2, 3000)) {
		t.Error("the seed alone must decide the sample")
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(first)))); distinct != 3000 {
		t.Errorf("got %d distinct inputs", distinct)
	}
	if _, err := Sample(1, 1, "setings"); err == nil {
		t.Error("an unknown family passed")
	}
}

func TestEverySettingIsMutated(t *testing.T) {
	inputs, _ := Sample(1, 0, "settings")
	var text strings.Builder
	for _, in := range inputs {
		text.WriteString(in.Get(input.About))
	}
	for _, path := range schema.SettingPaths() {
		if !strings.Contains(text.String(), " /"+strings.ReplaceAll(path, ".", "/")+" = ") {
			t.Errorf("no input sets %s", path)
		}
	}
}

func TestInputsNameNoOtherHost(t *testing.T) {
	inputs, _ := Sample(1, 0)
	host := regexp.MustCompile(`://([\w.-]+)`)
	for _, in := range append(inputs, Bounds()...) {
		for _, match := range host.FindAllStringSubmatch(strings.ReplaceAll(in.String(), schema.SchemaURL, ""), -1) {
			if name := match[1]; name != "127.0.0.1" && !strings.HasSuffix(name, "localhost") {
				t.Errorf("%s names %s", in.Get(input.About), name)
			}
		}
	}
}
