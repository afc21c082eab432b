package generate

import (
	"math/rand/v2"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

var (
	matcherParts = []string{
		"Bash", "Bash", "Write", "Write", "Edit", "Read", "bash", "MultiEdit", "Task", "Ba", "Bash*", "Bash.*",
		"^Bash$", "^Wr", "ite$", ".*", "*", "", "Bash(git *)", "Bash(.*)", "Bash:*", "*.ts", "(?i)bash", "(?!Read)",
		"^(?!Bash).*", "[BW].+", `\w+`, "(Bash", "/Bash/", "!Edit", "B{1}ash", "mcp__my-notes", "mcp__my-notes__.*",
		"mcp__my-notes__*", "mcp__*", "mcp__.*__get.*", "mcp__*__get_item", "mcp__my-notes__get_item", "get_item",
	}
	matcherJoints = []string{"|", "|", "|", ",", ", ", " | ", " ", "||", ";", `\|`}
	conditions    = []string{
		"Bash", "Bash(*)", "Bash()", "Bash(conform *)", "Bash(conform:*)", "Bash(conform build)", "Bash(conform*)",
		"Bash(other *)", "Bash(* --fast)", "Bash(conform test *)", "Bash(conform * | sort)", "bash(conform *)",
		"Bash(conform *)|Write", "Bash (conform *)", "conform *", "*", "", "Write", "Write(*.ts)", "Write(src/**)",
		"Write(/src/*)", "Write(./src/a.ts)", "Write(**/*.{ts,js})", "Write(*.js)", "Edit(*.ts)", "Edit", "Read(*.ts)",
		"mcp__my-notes", "mcp__my-notes__*", "mcp__my-notes__get_item",
	}
	hookedCalls = []string{
		bashCall("conform build --fast"), bashCall("true && FOO=1 conform test unit | sort"),
		fileCall("Write", "project/src/a.ts"), fileCall("Read", "project/src/b.ts"), "mcp__my-notes__get_item {}",
	}
)

func hookMatchers(r *rand.Rand) []input.Input {
	inputs := repeat(500, func() input.Input {
		parts := make([]string, 1+r.IntN(3))
		for i := range parts {
			parts[i] = pick(r, matcherParts...)
		}
		return hookOnCall(strings.Join(parts, pick(r, matcherJoints...)), echo(id), pick(r, hookedCalls...))
	})
	for _, condition := range conditions {
		for _, call := range hookedCalls {
			inputs = append(inputs, hookOnCall("*", input.Merge(echo(id), object{"if": condition}), call))
		}
	}
	return inputs
}

// hookOnCall shares its session only with the hooks that wait for the same call.
func hookOnCall(matcher string, handler any, call string) input.Input {
	hooks := object{"matcher": matcher, "hooks": list{handler}}
	in := input.New("%s on %s", input.JSON(hooks), call).
		File(settingsPath(schema.Project), object{"hooks": object{"PreToolUse": list{hooks}}}).
		File("project/src/b.ts", "text").
		With(input.Call, call).With(input.Share, call).With(input.Asks, input.HookFires.Fact(id))
	if schema.IsMCPTool(call) {
		return withLiveServer(in, "my-notes", object{"tools": list{tool("get_item")}})
	}
	return in
}
