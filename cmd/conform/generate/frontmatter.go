package generate

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

const (
	skillPath   = "project/.claude/skills/" + id + "/SKILL.md"
	commandPath = "project/.claude/commands/" + id + ".md"
	agentPath   = "project/.claude/agents/" + id + ".md"
	body        = "Follow these steps.\n"
)

// frontMatter writes each value as JSON, which is YAML too.
func frontMatter(fields object) string {
	text := "---\n"
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		text += key + ": " + input.JSON(fields[key]) + "\n"
	}
	return text + "---\n" + body
}

func asAgent(in input.Input, text string) input.Input {
	return in.File(agentPath, text).With(input.Share, input.SharesStart).With(input.Needs, input.AgentLoads.Fact(id))
}

func frontMatterFields(r *rand.Rand) (inputs []input.Input) {
	for _, m := range mutations(r, &schema.AgentFile, isHooks) {
		inputs = append(inputs, asAgent(m.start("agent"), frontMatter(m.document.(object))))
	}
	for _, m := range mutations(r, &schema.SkillFile, isHooks) {
		fields := input.Merge(object{"description": "Deploys the site."}, m.document).(object)
		in := listedSkill(m.start("skill"), frontMatter(fields))
		// The menu of older releases shows a skill only by its name field.
		if m.field.Name == "name" {
			in = in.Without(input.Asks).With(input.Asks, input.TextSent.Fact("- "+id))
		}
		inputs = append(inputs, in)
	}
	for _, word := range []string{"yes", "No", "on", "OFF", "1", "0", "'true'", "True", "maybe", "", "true # note"} {
		for _, key := range []string{"disable-model-invocation", "user-invocable"} {
			inputs = append(inputs, listedSkill(input.New("skill %s: %s", key, word),
				"---\ndescription: Deploys.\n"+key+": "+word+"\n---\n"+body))
		}
	}
	for _, name := range []string{id + ":a", "-" + id, id + " Reviewer", id + "/a", id + strings.Repeat("a", 250)} {
		inputs = append(inputs, agentNamed(name))
	}
	return append(inputs, misplacedDefinitions()...)
}

// listedSkill asks whether the user and the model are offered the skill.
func listedSkill(in input.Input, text string) input.Input {
	return in.File(skillPath, text).With(input.Share, input.SharesStart).
		With(input.Asks, input.SkillLoads.Fact(id), input.TextSent.Fact("- "+id))
}

func agentNamed(name string) input.Input {
	return input.New("agent named %.30q", name).
		File(agentPath, frontMatter(object{"name": name, "description": "Reviews code."})).
		With(input.Share, input.SharesStart).With(input.Needs, input.AgentLoads.Fact(name))
}

func misplacedDefinitions() (inputs []input.Input) {
	text := frontMatter(object{"name": id, "description": "Reviews code."})
	add := func(kind input.Kind, paths ...string) {
		for _, path := range paths {
			in := input.New("%s at %s", kind, path).File("project/.claude/"+withID(path), text)
			inputs = append(inputs, in.With(input.Share, input.SharesStart).With(input.Needs, kind.Fact(id)))
		}
	}
	add(input.SkillLoads, "skills/P/SKILL.md", "skills/P.md", "skills/P/skill.md", "skills/P/SKILL.MD",
		"skills/group/P/SKILL.md",
		"skill/P/SKILL.md", "commands/P.md", "command/P.md")
	add(input.AgentLoads, "agents/P.md", "agents/group/P.md", "agents/P.txt", "agent/P.md")
	return inputs
}

var (
	// openers come before the first field.
	openers = []string{
		"--- \n", "\n---\n", " ---\n", "----\n", "---yaml\n", "<!-- note -->\n---\n", "---\n\n", "---\n# note\n",
		"---\n# -----\n",
	}
	closers = []string{"", "...\n", "--- \n", "----\n", "\n---\n"}
	// descriptions follow "description:".
	descriptions = []string{
		" Deploys the site.", ` "Deploys: the site"`, " 'It''s here'", " Use when: asked", " Use when:",
		" Fixes issue #12 now", " For C# code", " - a list", " ? a key", " *bold* text", " @name first",
		" `code` first", " {{template}} text", " [WIP] text", " > quoted text", " %percent", " &anchor text",
		" !tag text", ` "foo" bar: baz`, ` "foo" bar`, ` "a "b" c"`, " 'it's'", ` "unclosed`, ` "C:\dir"`,
		` "line\nbreak"`, ` one\n<example>a: b</example>`, " before --- after", " |\n  first\n  second",
		" >-\n  first\n  second", " |\n\tfirst", " first\n  second", " first\n  second: third", " first\nsecond",
		"\n  next line", " see http://localhost/a", " naïve 日本語 😀", " 42", " true", " [a, b]", "", "no-space", "\ttab",
		` "quoted" # note`, " trailing  ",
	}
	otherLines = []string{
		"version: 1.0\n", "tags: [a, b]\n", "tags: [a] [b]\n", "tags: [a\n", "tags:\n  - a\n", "tags:\n\t- a\n",
		"tags:\n- **/*.ts\n", "tags:\n  - @a/b\n", "note: a: b\n", "x1: a: b\n", "meta:\n  a: b: c\n",
		"note: |\n  text\n", "note: a\nnote: b\n", "just words\n", "note : a: b\n", "tags: [a, b] # note\n",
	}
)

// frontMatterForms combines the ways to write a block. Its last field shows whether all of it was read.
func frontMatterForms(r *rand.Rand) []input.Input {
	return repeat(800, func() input.Input {
		opener, closer := "---\n", "---\n"
		// With neither marker in order, nothing tells a block from prose.
		if r.IntN(2) == 0 {
			opener = usually(r, opener, openers...)
		} else {
			closer = usually(r, closer, closers...)
		}
		fields := "description:" + pick(r, descriptions...) + "\n" + pick(r, "", pick(r, otherLines...))
		return block(pick(r, skillPath, commandPath, agentPath), opener, fields, closer,
			usually(r, "", "crlf", "crlf", "bom"))
	})
}

func block(path, opener, fields, closer, encoding string) input.Input {
	in := input.New("%s %q %s", strings.Split(path, "/")[2], opener+fields+closer, encoding).
		With(input.Asks, input.Description.Fact(id, "*"))
	if encoding != "" {
		in = in.With(input.Encode, path+" "+encoding)
	}
	if path == agentPath {
		return asAgent(in, opener+fields+"name: "+id+"\n"+closer+body)
	}
	return in.File(path, opener+fields+"argument-hint: file\n"+closer+body).
		With(input.Share, input.SharesStart).With(input.Needs, input.SkillLoads.Fact(id), input.SkillHint.Fact(id))
}
