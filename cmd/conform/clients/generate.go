package clients

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"mcplint/schema"
)

type object = map[string]any

// input is a server, a skill or Claude's hooks. In its texts, "#ID" stands for its number.
type input struct {
	id int
	// name and entry are a server's, and slip is a change to its whole file, as pairs of old and new text.
	name  string
	entry object
	slip  []string
	// Else it is one file.
	path, text string
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// draw makes up inputs from what people write for any client. It reads no table of entries or skills.
func draw(client *schema.Client, seed uint64, count int) []input {
	r := rand.New(rand.NewPCG(seed, uint64(len(client.Name))))
	inputs := make([]input, count)
	for i := range inputs {
		switch share := r.IntN(100); {
		case share < 5 && client.Hooks != nil:
			inputs[i] = drawHooks(r)
		case share < 35:
			inputs[i] = drawSkill(r, client)
		default:
			inputs[i] = drawServer(r, client)
		}
		inputs[i].id = i
	}
	return inputs
}

func drawServer(r *rand.Rand, client *schema.Client) input {
	in, dialect, isRemote := input{name: "s#ID"}, client.ID, r.IntN(3) == 0
	if r.IntN(8) == 0 {
		dialect = pick(r, "claude", "codex", "gemini", "copilot", "opencode")
	}
	value := func() string {
		return pick(r, "", "", "Bearer ", "a-") +
			pick(r, "plain", "plain", "two words", "${DEMO_VALUE}", "$DEMO_VALUE", "${DEMO_TOKEN}",
				"${UNSET}", "$UNSET", "${UNSET:-d}", "${DEMO_VALUE:-d}", "${env:DEMO_VALUE}", "{env:DEMO_VALUE}",
				"{env:UNSET}",
				"${workspaceFolder}", "pa$word1", "%DEMO_VALUE%", "~/a", "{file:#UPnote.txt}", "${UNSET-d}", "5$")
	}
	url, command := "http://"+address+"/#ID/mcp", "demo-server-#ID"
	switch env, headers := (object{"API_A": value()}), (object{"X-Api-A": value()}); {
	case isRemote && dialect == "codex":
		in.entry = object{"url": url, "http_headers": headers}
	case isRemote && dialect == "gemini":
		in.entry = object{pick(r, "url", "httpUrl"): url, "headers": headers}
	case isRemote && dialect == "opencode":
		in.entry = object{"type": "remote", "url": url, "headers": headers}
	case isRemote:
		in.entry = object{"type": "http", "url": url, "headers": headers}
	case dialect == "opencode":
		in.entry = object{"type": "local", "command": []any{command, value()}, "environment": env}
	default:
		in.entry = object{"command": command, "args": []any{"--flag", value()}, "env": env}
	}
	for range r.IntN(3) {
		changes := pick(r, []object{
			{"type": pick[any](r, "stdio", "local", "http", "remote", "streamable-http", "HTTP", "", 1)},
			{"command": pick[any](r, command, command+" --flag", []any{command, "a"}, "~/"+command, command+" ", 1)},
			{"args": pick[any](r, []any{}, []any{"a", 1}, []any{value()}, "--flag")},
			{pick(r, "env", "environment"): pick[any](r, object{"API_B": value()}, object{"API_B": 1},
				object{"API_B": true}, object{})},
			{pick(r, "headers", "http_headers"): pick[any](r, object{"Authorization": value()}, object{"X-Api-B": 1})},
			{pick(r, "url", "url", "httpUrl", "serverUrl"): pick(r, url, url+"?a=${DEMO_VALUE}",
				strings.TrimPrefix(url, "http://"))},
			{"cwd": pick[any](r, "sub", ".", "missing", "~", "${workspaceFolder}", 1)},
			{pick(r, "timeout", "startup_timeout_ms"): pick[any](r, 60000, 60000, 1, "60000", 60000.5, -1)},
			{pick(r, "startup_timeout_sec", "tool_timeout_sec"): pick[any](r, 60, 60.5, "60", -1)},
			{pick(r, "enabled", "disabled"): pick[any](r, true, false, true, false, "false")},
			{pick(r, "tools", "includeTools", "enabled_tools", "autoApprove"): pick[any](r, []any{"ping"},
				[]any{"ping"}, true)},
			{"env_vars": pick[any](r, []any{"API_OUTER"}, []any{"${API_OUTER}"}, "API_OUTER")},
			{"env_http_headers": object{"X-Api-C": pick(r, "DEMO_VALUE", "${DEMO_VALUE}", "UNSET")}},
			{pick(r, "bearer_token_env_var", "bearer_token_env_var", "bearer_token"): pick(r, "DEMO_TOKEN",
				"${DEMO_TOKEN}")},
			{pick(r, "description", "name", "transport", "envFile", "model", "_comment"): "text"},
		}...)
		for key, value := range changes {
			in.entry[key] = value
		}
	}
	switch r.IntN(20) {
	case 0:
		delete(in.entry, pick(r, "type", "command", "url", "args"))
	case 1:
		in.name = pick(r, "s #ID", "s.#ID", "s_#ID", "@a/s#ID", "é#ID", "s+#ID")
	case 2, 3:
		key := client.ServersKey()
		in.slip = pick(r, []string{"\n", "\r\n"}, []string{"#START", "\ufeff"}, []string{"#START", "// A note\n"},
			[]string{"#START", "# A note\n"}, []string{"\n }\n}", ",\n }\n}"},
			[]string{key, pick(r, "mcpServers", "servers", "mcp", "mcp_servers", "mcp-servers")})
	}
	return in
}

func drawSkill(r *rand.Rand, client *schema.Client) input {
	name, description := "name: k#ID\n", "description: Drafts notes.\n"
	if r.IntN(4) == 0 {
		name = pick(r, "", "name: K #ID\n", "name: #ID\n", "name: \"k#ID\"\n", "name: k:#ID\n", "name: k#ID (new)\n",
			"name: [k#ID]\n",
			"name: k#ID"+strings.Repeat("a", 70)+"\n", "name: ノート#ID\n", "name:\n", "name: k#ID\nname: k#ID\n")
	}
	if r.IntN(2) == 0 {
		description = "description:" + pick(r, " Use when: a release is near.", " \"Use when: quoted\"",
			" >\n  Folded: text.", " [WIP] Notes",
			" \"Notes\" and more", " Notes\n  on two lines", " Use when: on\n  two lines", " `notes` first", " 12", "",
			"\n  - a list",
			" "+strings.Repeat("Long. ", 200), " "+strings.Repeat("長い", 400), " a --- b", " Ends in:",
			" It's # a comment") + "\n"
		description = pick(r, description, description, description, description, description, "")
	}
	extra := pick(r, "", "", "", "argument-hint: [a]\n", "argument-hint: [a] [b]\n", "argument-hint: <a>\n",
		"argument-hint: \"[a]\"\n",
		"allowed-tools: Read, Bash(git:*)\n", "allowed-tools: [Read]\n", "allowed-tools:\n", "user-invocable: false\n",
		"user-invocable: no\n",
		"disable-model-invocation: \"true\"\n", "metadata:\n  version: 1.0\n", "metadata: text\n", "paths: **/*.ts\n",
		"model: a\nmodel: b\n",
		"context: fork\n", "when_to_use: If: asked\n", "A line of prose\n")
	text := "---\n" + name + description + extra + "---\nWrite the notes.\n"
	if r.IntN(6) == 0 {
		text = pick(r, "\ufeff"+text, "\n"+text, strings.ReplaceAll(text, "\n", "\r\n"), "Write the notes.\n",
			strings.ReplaceAll(text, "---\n", "--- \n"))
	}
	folder := pick(r, ".agents", ".agents", ".agents", ".claude", ".codex", ".gemini", ".github", ".opencode",
		strings.Split(client.Skills.Folders[0], "/")[0])
	if r.IntN(3) > 0 {
		folder = ".agents"
	}
	return input{path: folder + "/skills/" + pick(r, "", "", "", "", "", "", "", "group/") + "k#ID/SKILL.md",
		text: text}
}

func drawHooks(r *rand.Rand) input {
	group := object{"hooks": []any{pick(r, object{"type": "command", "command": "date"},
		object{"type": "command", "command": "date"},
		object{"type": "prompt", "prompt": "Done?"}, object{"type": "agent", "prompt": "Done?"},
		object{"type": "http", "url": pick(r, "http", "https") + "://hooks.invalid"})}}
	if r.IntN(3) > 0 {
		group["matcher"] = pick(r, "", "", "*", "Bash")
	}
	event := pick(r, "PreToolUse", "PostToolUse", "Stop", "SessionStart", "SessionEnd", "Notification", "PreCompact",
		"UserPromptSubmit", "SubagentStart", "SubagentStop", "PermissionRequest", "PostToolUseFailure", "TaskCompleted")
	text, _ := json.Marshal(object{"hooks": object{event: []any{group}}}) // plain values cannot fail
	return input{path: ".claude/settings.json", text: string(text)}
}

// archive puts inputs into one project.
func archive(client *schema.Client, batch []input) string {
	file := client.Files[len(client.Files)-1]
	var out strings.Builder
	servers, slip := object{}, []string{}
	for _, in := range batch {
		numbered := strings.NewReplacer("#ID", fmt.Sprint(in.id), "#UP",
			strings.Repeat("../", strings.Count(file, "/"))).Replace
		if in.entry == nil {
			fmt.Fprintf(&out, "-- project/%s --\n%s\n", numbered(in.path), numbered(in.text))
			continue
		}
		text, _ := json.Marshal(in.entry) // plain values cannot fail
		decoder := json.NewDecoder(strings.NewReader(numbered(string(text))))
		decoder.UseNumber()
		var entry any
		_ = decoder.Decode(&entry)
		servers[numbered(in.name)] = entry
		slip = append(slip, in.slip...)
	}
	var text strings.Builder
	if root := (object{client.ServersKey(): servers}); client.Syntax.TOML {
		_ = toml.NewEncoder(&text).SetMarshalJSONNumbers(true).Encode(root)
	} else {
		encoder := json.NewEncoder(&text)
		encoder.SetIndent("", " ")
		_ = encoder.Encode(root)
	}
	slipped := strings.NewReplacer(append(slip, "#START", "")...).Replace("#START" + text.String())
	return fmt.Sprintf("%s-- project/%s --\n%s-- project/note.txt --\nnote\n-- project/sub/a --\n", &out, file, slipped)
}
