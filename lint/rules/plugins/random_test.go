package plugins_test

import (
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/schema"
)

// randomValue follows a table loosely, so that any value can stand in any place.
func randomValue(random *rand.Rand, field *schema.Field) any {
	odd := []any{nil, true, 1, "", ".", "a b", "more", "./more", "../a.md",
		"./hooks", "git", []any{}, map[string]any{}, []any{"./agents", 1}}
	switch {
	case field == nil || random.IntN(6) == 0 || field.Fields == nil && field.Item == nil:
		return odd[random.IntN(len(odd))]
	case field.IsMap():
		return map[string]any{"a": randomValue(random, field.Item)}
	case field.Item != nil:
		return []any{randomValue(random, field.Item), randomValue(random, field.Item)}
	}
	object := map[string]any{}
	for i, key := range field.Fields {
		if key.Required || random.IntN(5) == 0 {
			object[key.Name] = randomValue(random, &field.Fields[i])
		}
	}
	return object
}

// TestRandomDeclarations checks that no file is dropped without an error that says why.
func TestRandomDeclarations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		archive := components
		for _, file := range []struct {
			path  string
			table *schema.Field
		}{{manifest, &schema.Manifest}, {marketplace, &schema.Marketplace}, {".lsp.json", &schema.LSPFile}} {
			text, err := json.Marshal(randomValue(random, file.table))
			if err != nil {
				t.Fatal(err)
			}
			archive += "-- project/" + file.path + " --\n" + string(text) + "\n"
		}
		_, options := linttest.New(t, archive)
		session := lint.Open(t.Context(), options)
		if err := session.Err(); err != nil {
			t.Fatalf("%v\n%s", err, archive)
		}
		for _, name := range []string{manifest, marketplace, ".lsp.json"} {
			path := filepath.Join(options.Paths[0], name)
			isError := func(finding *lint.Finding) bool { return finding.Severity == lint.Error }
			file := session.File(path)
			if file.Dropped != nil && !slices.ContainsFunc(session.Findings(path), isError) {
				t.Errorf("%s is dropped without an error, as %s:\n%s", name, file.Dropped, archive)
			}
		}
	}
}
