package generate

import (
	"math/rand/v2"
	"strings"

	"mcplint/cmd/conform/input"
)

const rulesDir = "project/.claude/rules/"

// memory asks whether a rule, or a file that it imports, reaches the model at the start.
func memory(r *rand.Rand) []input.Input {
	contexts := []string{
		"@", "See @ for more.", "# Title @", "- @", "> @", "**@**", "*see @ now*", "| a |\n|---|\n| @ |",
		"[see @ here](x)", "`@`", "```\n@\n```", "    @", "<!-- @ -->", "<div>\n@\n</div>", "(@)", `"@"`, "see:@", "a@",
		`\@`, "See @.", "See @, then", "@'s", "@#part", "@:10", "1. read @", "- `x @`",
	}
	inputs := repeat(200, func() input.Input {
		file := id + usually(r, ".md", ".txt", ".json", ".mdx", ".tf", ".py", ".png", "")
		return importing(pick(r, contexts...),
			usually(r, "../../docs/", "./../../docs/", "docs/", "/docs/", `..\..\docs\`)+file, file)
	})
	for _, fields := range []string{
		"", "paths:", "paths: []", `paths: "**"`, "paths: src/**", "paths: **/*.ts", `paths: ["src/**"]`,
		"paths:\n  - **/*.ts",
		"paths: {a: b}", "globs: src/**",
		"Paths: src/**", `paths: "**, src"`, "paths: 7", `paths: ""`, `paths: "**/**"`, "paths: a, b",
	} {
		in := input.New("rule with %q", fields).File(rulesDir+id+".md", "---\n"+fields+"\n---\n"+id+"text")
		inputs = append(inputs, askSent(in))
	}
	return inputs
}

func askSent(in input.Input) input.Input {
	return in.With(input.Share, input.SharesStart).With(input.Asks, input.TextSent.Fact(id+"text"))
}

func importing(context, path, file string) input.Input {
	text := strings.Replace(context, "@", "@"+path, 1)
	return askSent(input.New("import %q", text).File(rulesDir+id+".md", text).File("project/docs/"+file, id+"text"))
}
