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
	unobservable := []string{
		// A session would run this one,
		"policyHelper",
		// passes the desktop app's keys on unchecked,
		"sshHostAllowlist", "browserExternalPageTools", "inferenceIdpOidc", "disableBrowserExternalNavigation",
		"disableMobileSimulatorTools",
		// shows these in another form or not at all,
		"allowedMarketplaces", "gatewayInternalNetworks", "managedSourcesBehavior", "language",
		// and checks more of these than their rows describe.
		"managedMcpServers", "modelPricing",
	}
	for _, m := range mutations(r, &schema.Settings, isHooks) {
		top, _, _ := strings.Cut(strings.TrimPrefix(m.pointer, "/"), "/")
		if m.scopes&schema.Managed == 0 || slices.Contains(unobservable, top) {
			continue
		}
		kept := shownAt(m.kept)
		if m.field.Type == schema.Array && strings.HasPrefix(kept, "/sandbox/credentials/") {
			kept = "" // a bad list leaves an empty one, or one of placeholders
		}
		in := inSettings(m.start("managed settings"), schema.Managed, withValidKey(m.document), kept)
		hasFallback := m.field.Fallback != "" && m.field.Type&(schema.Array|schema.Object) == 0 && !m.field.NoEffect
		if kept != "" && hasFallback && !m.valid {
			in = in.With(input.Asks, input.ValueIs.Fact(schema.Managed.String(), kept, "*"))
		}
		inputs = append(inputs, in)
	}
	return append(inputs, grantsBesideRestrictions()...)
}

// grantsBesideRestrictions asks whether a broken restriction takes the grants of its section with it.
func grantsBesideRestrictions() (inputs []input.Input) {
	for _, section := range []struct {
		keys              []string
		restriction, item string
		grants            object
	}{
		{[]string{"permissions"}, "deny", "WebFetch",
			object{"allow": list{"WebSearch"}, "additionalDirectories": list{"a"}}},
		{[]string{"permissions"}, "ask", "WebFetch", object{"allow": list{"WebSearch"}}},
		{[]string{"autoMode"}, "soft_deny", "a", object{"allow": list{"a"}, "environment": list{"a"}}},
		{[]string{"sandbox", "filesystem"}, "denyRead", "a", object{"allowRead": list{"b"}, "allowWrite": list{"b"}}},
		{[]string{"sandbox", "network"}, "deniedDomains", "a.test", object{"allowedDomains": list{"b.test"}}},
	} {
		at := "/" + strings.Join(section.keys, "/") + "/"
		for _, value := range (list{7, nil, list{7}, list{section.item, 7}, list{section.item}}) {
			document := input.Nest(section.keys, input.Merge(object{section.restriction: value}, section.grants))
			in := input.New("managed settings %s%s = %s beside grants", at, section.restriction, input.JSON(value))
			in = inSettings(in, schema.Managed, withValidKey(document))
			for _, grant := range slices.Sorted(maps.Keys(section.grants)) {
				in = in.With(input.Needs, input.ValueKept.Fact(schema.Managed.String(), at+grant))
			}
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// policies puts one project under each managed setting that blocks something.
func policies(*rand.Rand) (inputs []input.Input) {
	hooks := object{"SessionStart": list{group(echo(id))}}
	for _, policy := range []object{
		{"language": "english"},
		{"disableAllHooks": true},
		{"allowManagedHooksOnly": true},
		{"allowManagedHooksOnly": "yes"},
		{"strictPluginOnlyCustomization": true},
		{"strictPluginOnlyCustomization": list{"skills"}},
		{"strictPluginOnlyCustomization": list{"agents", "hooks"}},
		{"strictPluginOnlyCustomization": list{"mcp"}},
		{schema.AllowedServersKey: list{}},
		{schema.AllowedServersKey: "all"},
		{schema.AllowedServersKey: list{object{"serverName": id}, 7}},
		{schema.AllowedServersKey: list{object{"serverName": id}, object{"serverCommand": list{"false"}}}},
		{schema.DeniedServersKey: list{object{"serverCommand": list{"true"}}}},
		{schema.DeniedServersKey: object{"serverName": id}},
		{schema.RejectedServersKey: list{id}},
	} {
		in := input.New("a project under the policy %s", input.JSON(policy)).
			File(settingsPath(schema.Managed), policy).
			File(settingsPath(schema.Project), object{"hooks": hooks}).
			File(serversPath, object{schema.ServersKey: object{id: object{"command": "true"}}}).
			File(skillPath, "---\ndescription: Ships.\n---\n").
			File(agentPath, "---\nname: "+id+"\ndescription: Reviews.\n---\n").
			With(input.Needs, input.SkillLoads.Fact(id), input.AgentLoads.Fact(id), input.HookFires.Fact(id))
		inputs = append(inputs, needServer(in, id))
	}
	return inputs
}
