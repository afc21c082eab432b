package generate

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

// managedKeys puts each mutation into a managed file, where a bad value costs less and may fail closed.
func managedKeys(r *rand.Rand) (inputs []input.Input) {
	scope := schema.Managed.String()
	// A session would run the policy helper. The desktop app's keys pass through Claude Code unchecked.
	closed := func(field *schema.Field) bool { return field.Role == schema.RoleHooks || field.Name == "policyHelper" }
	unchecked := []string{
		"policyHelper", "sshHostAllowlist", "browserExternalPageTools", "inferenceIdpOidc", "disableBrowserExternalNavigation",
		"disableMobileSimulatorTools", "allowedMarketplaces", "gatewayInternalNetworks",
	}
	for _, m := range mutations(r, &schema.Settings, closed) {
		top, _, _ := strings.Cut(strings.TrimPrefix(m.pointer, "/"), "/")
		if m.scopes&schema.Managed == 0 || slices.Contains(unchecked, top) {
			continue
		}
		kept := shownAt(m.kept)
		in := inSettings(m.start("managed settings"), schema.Managed, input.Merge(object{"language": "english"}, m.document), kept)
		if kept != "" && m.field.Fallback != "" && m.field.Type&(schema.Array|schema.Object) == 0 {
			in = in.With(input.Asks, input.ValueIs.Fact(scope, kept, "*"))
		}
		inputs = append(inputs, in)
	}
	for _, section := range []struct {
		keys              []string
		restriction, item string
		grants            object
	}{
		{[]string{"permissions"}, "deny", "WebFetch", object{"allow": list{"WebSearch"}, "additionalDirectories": list{"a"}}},
		{[]string{"permissions"}, "ask", "WebFetch", object{"allow": list{"WebSearch"}}},
		{[]string{"autoMode"}, "soft_deny", "a", object{"allow": list{"a"}, "environment": list{"a"}}},
		{[]string{"sandbox", "filesystem"}, "denyRead", "a", object{"allowRead": list{"b"}, "allowWrite": list{"b"}}},
		{[]string{"sandbox", "network"}, "deniedDomains", "a.test", object{"allowedDomains": list{"b.test"}}},
	} {
		at := "/" + strings.Join(section.keys, "/") + "/"
		for _, value := range (list{7, nil, list{7}, list{section.item, 7}, list{section.item}}) {
			document := input.Merge(object{section.restriction: value}, section.grants)
			for _, key := range slices.Backward(section.keys) {
				document = object{key: document}
			}
			in := inSettings(input.New("managed settings %s%s = %s beside grants", at, section.restriction, input.JSON(value)),
				schema.Managed, input.Merge(object{"language": "english"}, document))
			for _, grant := range slices.Sorted(maps.Keys(section.grants)) {
				in = in.With(input.Needs, input.ValueKept.Fact(scope, at+grant))
			}
			inputs = append(inputs, in)
		}
	}
	return inputs
}
