package generate

import (
	"math/rand/v2"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

var ruleLists = []string{"allow", "ask", "deny"}

// permissionRules combines names, contents and slips, and asks whether the rule loads.
func permissionRules(r *rand.Rand) []input.Input {
	names := []string{
		"Bash", "Bash", "Bash", "Read", "Read", "Edit", "Write", "Glob", "Grep", "WebFetch", "WebFetch", "WebSearch",
		"Agent", "Skill", "PowerShell", "bash", "foo_bar", "Web*", "*", "mcp__notes", "mcp__notes__*",
		"mcp__notes__get", "mcp__*", "mcp__*__get", "mcp:notes", "npm run test", " Bash",
	}
	contents := []string{
		"git *", "git:*", "*", ":*", "git:* push", "src/**", "./.env", "src:*", "domain:a.localhost",
		"domain:*.localhost", "domain:", "domain:http://localhost", "localhost", "prompt:x", "owner:me", "foo*", "foo?",
		"echo (a", "echo (a)", `echo \(a\)`, `echo "a`, "", " ", `a\`, "a, b",
	}
	return repeat(700, func() input.Input {
		form := usually(r, pick(r, "NAME(CONTENT)", "NAME(CONTENT)", "NAME"), "NAME(CONTENT", "NAME(CONTENT) ",
			"NAME (CONTENT)",
			"NAME(CONTENT)x", "NAMECONTENT)")
		rule := strings.NewReplacer("NAME", usually(r, pick(r, names...), schema.ToolNames()...), "CONTENT",
			pick(r, contents...)).
			Replace(form)
		return ruleLoads(pick(r, settingsScopes...), pick(r, ruleLists...), rule)
	})
}

func ruleLoads(scope schema.Scope, name, rule string) input.Input {
	settings := withValidKey(object{"permissions": object{name: list{rule}}})
	return inSettings(input.New("%s %q", name, rule), scope, settings, "/permissions/"+name+"/0")
}

// In these, P is a program, a folder or a server that only one input names.
var (
	commandPatterns = []string{
		"P", "P *", "P *", "P:*", "P:*", "P*", "P build", "P build *", "P build:*", "P * --fast", "P  build *",
		"P build:**", "P:* build", "P :*", "P * | sort", "P build && P test", "P build*", "*P *", "P b?ild",
		"P * build *", "FOO=1 P *", "timeout 5 P *", "P 'build'", "./P *",
	}
	commands = []string{
		"P", "P build", "P build --fast", "P builder", "P build:unit", "P  build", "P 'build'", "true && P build",
		"P build | sort", "P build && P test", "P build; P test", "env P build", "FOO=1 P build",
		"NODE_ENV=test P build", "timeout 5 P build", "nice P build", "time P build", "/usr/bin/P build", "./P build",
		"echo $(P build)", `sh -c "P build"`, "(P build)", "P build 2>&1", "P build > /dev/null", "echo a | xargs P",
		"P build\nP test", "if true; then P build; fi", "for a in b; do P build; done", "command P build",
		"P test build x", "P build # note",
	}
	pathPatterns = []string{
		"P/**", "P", "P/", "./P/**", "/P/**", "P/*", "P/*.txt", "**/P/**", "P/**/*.txt", "P/a.txt", "P.txt", "./P.txt",
		"/P.txt", "P*", "~/P/**", "../P/**", "/@ROOT@/project/P/**", "@ROOT@/project/P/**", "P/{a,b}.txt", "P/[ab].txt",
		"P/?.txt", "P/A.TXT", "pkg/P/**", "*/P/*", "$HOME/P/**",
	}
	paths = []string{
		"project/P/a.txt", "project/P/a.txt", "project/P/sub/a.txt", "project/pkg/P/a.txt", "project/P.txt",
		"project/pkg/P.txt", "home/P/a.txt",
	}
	hostPatterns = []string{
		"P.localhost", "*.P.localhost", "P.localhost.", "P.LOCALHOST", ".P.localhost", "P.localhost/",
		"P.localhost:8471", " P.localhost", "P.*",
	}
	toolPatterns = []string{
		"mcp__P", "mcp__P__*", "mcp__P__get_*", "mcp__P__get_item", "mcp__P__get", "mcp__P__", "mcp__P_get_item",
		"mcp__P:*", "mcp__P*", "mcp__P__get_item(owner:me)",
	}
)

func permissionCalls(r *rand.Rand) []input.Input {
	return repeat(900, func() input.Input {
		name, scope := pick(r, ruleLists...), pick(r, settingsScopes...)
		switch chance := r.IntN(100); {
		case chance < 55:
			return ruleOnCall(scope, name, "Bash(P*)", "Bash("+pick(r, commandPatterns...)+")",
				bashCall(pick(r, commands...)))
		case chance < 72:
			path := withID(pick(r, paths...))
			return ruleOnCall(scope, name, "", usually(r, "Read", "Edit")+"("+pick(r, pathPatterns...)+")",
				fileCall("Read", path)).
				File(path, "text")
		case chance < 92:
			return ruleOnCall(scope, pick(r, "allow", "deny"), "",
				usually(r, "Edit", "Read", "Write")+"("+pick(r, pathPatterns...)+")",
				fileCall("Write", pick(r, paths...)))
		case chance < 96:
			// With no allow rule, nothing is ever fetched.
			return ruleOnCall(scope, "deny", "", "WebFetch(domain:"+pick(r, hostPatterns...)+")",
				fetchCall(pick(r, "", "www.", "a.b.")))
		}
		in := ruleOnCall(scope, name, "mcp__P", pick(r, toolPatterns...), `mcp__P__get_item {"owner":"me"}`)
		return withLiveServer(in, id, object{"tools": list{tool("get_item")}})
	})
}

// ruleOnCall asks how a call ends under one rule. An ask rule shows only beside a wide allow rule.
func ruleOnCall(scope schema.Scope, name, wide, rule, call string) input.Input {
	rule, call = withID(rule), withID(call)
	permissions := object{name: list{rule}}
	if name == "ask" && wide != "" {
		permissions["allow"] = list{withID(wide)}
	}
	return input.New("%s %s on %s", scope, input.JSON(permissions), call).
		File(settingsPath(scope), object{"permissions": permissions}).
		With(input.Call, call).With(input.Share, "calls").With(input.Asks, input.CallEnds.Fact(call, "*"))
}

// withID replaces each P with the input's unique name.
func withID(text string) string { return strings.ReplaceAll(text, "P", id) }

func bashCall(command string) string { return "Bash " + input.JSON(object{"command": command}) }

func fileCall(tool, path string) string {
	arguments := object{"file_path": "@ROOT@/" + path}
	if tool == "Write" {
		arguments["content"] = "text"
	}
	return tool + " " + input.JSON(arguments)
}

func fetchCall(subdomain string) string {
	_, port, _ := strings.Cut(input.StandIn, ":")
	return "WebFetch " +
		input.JSON(object{"url": "http://" + subdomain + "P.localhost:" + port + "/", "prompt": "read"})
}
