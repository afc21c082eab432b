package schema_test

import (
	"slices"
	"strings"
	"testing"

	"mcplint/schema"
)

func TestEverySettingIsDescribedOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, path := range schema.SettingPaths() {
		field := schema.FindSetting(strings.Split(path, ".")...)
		if seen[path] || slices.Contains(schema.UnpublishedSettings, path) {
			t.Errorf("%s is listed twice", path)
		}
		seen[path] = true
		if !strings.HasSuffix(field.Doc, ".") {
			t.Errorf("%s has no sentence for its Doc", path)
		}
		if field.Alias != "" && schema.FindSetting(field.Alias).Power != field.Power {
			t.Errorf("%s and its alias differ in their Power", path)
		}
		if field.Replacement != "" && schema.FindSetting(strings.Split(field.Replacement, ".")...) == nil {
			t.Errorf("the replacement of %s is no setting", path)
		}
	}
}

func TestEveryVariableCanBeFound(t *testing.T) {
	if !slices.IsSortedFunc(schema.EnvVars, func(a, b schema.EnvVar) int { return strings.Compare(a.Name, b.Name) }) {
		t.Error("EnvVars is not sorted by name")
	}
	for i, variable := range schema.EnvVars {
		if schema.FindEnvVar(variable.Name) != &schema.EnvVars[i] {
			t.Errorf("%s is not found, or is listed twice", variable.Name)
		}
		if variable.Replacement != "" && schema.FindEnvVar(variable.Replacement) == nil {
			t.Errorf("the replacement of %s is unknown", variable.Name)
		}
	}
}
