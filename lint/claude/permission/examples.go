package permission

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// Example is a call as ParseCall reads it.
type Example struct{ Tool, Input string }

// String writes the call as `expect` in .mcplint.yaml takes it.
func (e Example) String() string { return Join(e.Tool, e.Input) }

// Sampler generates example calls that represent everything a rule matches. It fills wildcards with a word that no rule
// contains, so a rule that matches the example also matches all that the example represents.
type Sampler struct {
	rules   []*Rule
	folders *Folders
	target  *schema.Target
	// words are the fillers: a readable one, and one made of a letter that no rule contains.
	words [2]string
}

// NewSampler takes all the rules that are to be told apart.
func NewSampler(rules []*Rule, folders *Folders, target *schema.Target) *Sampler {
	used := map[rune]bool{}
	for _, rule := range rules {
		for _, letter := range strings.ToLower(rule.Text) {
			used[letter] = true
		}
	}
	letter := 'α'
	if at := strings.IndexFunc(rareLetters, func(r rune) bool { return !used[r] }); at >= 0 {
		letter = rune(rareLetters[at])
	}
	for used[letter] {
		letter++
	}
	return &Sampler{rules, folders, target, [2]string{"example", strings.Repeat(string(letter), 9)}}
}

const rareLetters = "zqjxkw"

// Examples lists calls that a rule may decide, the plainest first.
func (s *Sampler) Examples(r *Rule) (examples []Example) {
	for _, word := range s.words {
		switch {
		case r.WholeTool():
			for _, tool := range s.toolsOf(r, word) {
				examples = append(examples, s.callsOf(tool, word)...)
			}
		case r.ComparesField():
			examples = append(examples, s.withField(r, word))
		default:
			examples = append(examples, s.withContent(r, word)...)
		}
	}
	seen := map[Example]bool{}
	return slices.DeleteFunc(examples, func(example Example) bool {
		wasSeen := seen[example]
		seen[example] = true
		return wasSeen
	})
}

// toolsOf lists the tools that a rule for whole tools names, and then those that these govern.
func (s *Sampler) toolsOf(r *Rule, word string) (tools []string) {
	var governed []string
	for i := range schema.Tools {
		switch tool := &schema.Tools[i]; {
		case !tool.Exists() || tool.Status == schema.ToolAlias || tool.Specifier == schema.ByDirectory:
		case r.Names(tool.Name):
			tools = append(tools, tool.Name)
		case r.Tool == "Bash" && tool.Input == "command",
			r.Tool == "Read" && cmp.Or(tool.PathsUnder, tool.Name) == "Edit":
			governed = append(governed, tool.Name)
		}
	}
	name := strings.ReplaceAll(string(r.nameGlob()), star, word)
	if r.Tool == "*" || r.Tool == schema.MCPPrefix+"*" {
		name = schema.MCPPrefix + word
	}
	if _, tool, isMCP := schema.SplitMCPTool(name); isMCP && tool == "" {
		name += schema.MCPSeparator + word
	}
	if schema.IsMCPTool(name) || slices.Contains(s.target.Tools, name) {
		tools = append(tools, name)
	}
	return append(tools, governed...)
}

func (s *Sampler) callsOf(name, word string) []Example {
	switch tool := schema.FindTool(name); {
	case tool == nil || tool.Input == "":
		return []Example{{name, ""}}
	case tool.Input == "command":
		return []Example{{name, word}, {name, word + " $(" + word + ")"}}
	case tool.Specifier == schema.ByPath || tool.PathsUnder != "":
		return []Example{{name, word}, {name, "/" + word}}
	case tool.Specifier == schema.ByDomain:
		return []Example{{name, "https://" + word + ".com/"}, {name, "https://" + word + "." + word + "/"}}
	}
	return []Example{{name, word}}
}

func (s *Sampler) withField(r *Rule, word string) Example {
	field, value, _ := r.parameter()
	input := doc.String(field) + ": " + doc.String(strings.ReplaceAll(value, "*", word))
	if tool := schema.FindTool(r.Tool); tool != nil && tool.Input != "" && tool.Input != field {
		input = doc.String(tool.Input) + ": " + doc.String(s.callsOf(r.Tool, word)[0].Input) + ", " + input
	}
	return Example{r.Tool, "{" + input + "}"}
}

func (s *Sampler) withContent(r *Rule, word string) (examples []Example) {
	add := func(tool string, inputs ...string) {
		for _, input := range inputs {
			examples = append(examples, Example{tool, input})
		}
	}
	switch r.Specifier() {
	case schema.ByCommand:
		commands := commandsOf(r.Command(), word)
		add(r.Tool, commands...)
		add("Monitor", commands[0]) // a rule for all of Bash does not allow it
	case schema.ByDomain:
		for _, labels := range [...]string{word, word + "." + word} {
			add(r.Tool, "https://"+strings.ReplaceAll(strings.Replace(r.Host(), "*", labels, 1), "*", word)+"/")
		}
	case schema.BySkill:
		add(r.Tool, strings.ReplaceAll(string(r.skillGlob()), star, word),
			strings.ReplaceAll(string(r.skillGlob()), star, ""))
	case schema.ByAgent:
		add(r.Tool, r.Content)
	case schema.ByPath:
		paths := s.pathsOf(r, word)
		add(r.Tool, paths...)
		// A path rule also governs other tools, and the files of a command.
		for _, name := range paths {
			add("Write", name)
			add("Grep", name)
			add("Bash", "cat "+name, "echo > "+name)
		}
	}
	return examples
}

// commandsOf fills in the wildcards. Many programs only read unless they get some option, so it tries such options too.
func commandsOf(pattern CommandPattern, word string) []string {
	whole := collapsed(string(pattern.whole()), star)
	fill := func(text, filling string) string { return strings.TrimSpace(strings.ReplaceAll(text, star, filling)) }
	// "git log*" reads better with an argument than as "git logexample".
	plainest := whole
	if start, isOpen := strings.CutSuffix(whole, star); isOpen && start != "" && ascii.IsLetter(start[len(start)-1]) {
		plainest = start + " " + star
	}
	commands, twice := []string{fill(plainest, word)}, word+" "+word
	for _, filling := range [...]string{"", word, twice, "--" + word, "--output=" + word, "-o " + word, "-i " + twice,
		"-x " + word, "env"} {
		commands = append(commands, fill(whole, filling))
	}
	return commands
}

// pathsOf lists files that a path rule matches: at several depths, and below each as a folder.
func (s *Sampler) pathsOf(r *Rule, word string) (paths []string) {
	own := s.matchesOf(r, word)
	if r.Path().Negated {
		own = append(own, s.exemptions(r, word)...)
	}
	for _, name := range own {
		paths = append(paths, s.shortened(name))
	}
	for _, name := range own {
		paths = append(paths, s.shortened(path.Join(name, word)))
	}
	return paths
}

func (s *Sampler) matchesOf(r *Rule, word string) (matches []string) {
	pattern := r.Path()
	line := strings.TrimPrefix(pattern.ignoreLine(r.List, s.target), "!")
	if line == "" {
		return nil
	}
	if matchesAtAnyDepth(line) {
		line = "**/" + line
	}
	if anyof.Suffix(pattern.Text, "/", "/**") {
		line = strings.TrimSuffix(line, "/") + "/*"
	}
	start := s.folders.start(r, pattern.Anchor)
	for _, depth := range [...]int{0, 1, 3} {
		deep := withDepth(line, depth)
		for _, filling := range [...]string{word, ""} {
			for _, fromEnd := range [...]bool{false, true} {
				matches = append(matches, path.Join(start, fillPath(deep, word, filling, fromEnd)))
			}
		}
	}
	return slices.Compact(matches)
}

// fillPath puts filling in the place of each "*" within a name, and for a class its first or its last letter.
func fillPath(pattern, word, filling string, fromEnd bool) string {
	var name strings.Builder
	for at := 0; at < len(pattern); at++ {
		switch class := strings.IndexByte(pattern[at:], ']'); {
		case pattern[at] == '\\' && at+1 < len(pattern):
			at++
			name.WriteByte(pattern[at])
		case pattern[at] == '*':
			start := at
			for at+1 < len(pattern) && pattern[at+1] == '*' {
				at++
			}
			if isWholeName := pattern[start-1] == '/' && (at+1 == len(pattern) || pattern[at+1] == '/'); isWholeName {
				name.WriteString(word)
			} else {
				name.WriteString(filling)
			}
		case pattern[at] == '?':
			name.WriteRune([]rune(word)[0])
		case pattern[at] == '[' && class > 1:
			letters := []rune(strings.TrimPrefix(pattern[at+1:at+class], `\`) + word)
			if fromEnd {
				letters = letters[max(0, len(letters)-len([]rune(word))-1):]
			}
			name.WriteRune(letters[0])
			at += class
		default:
			name.WriteByte(pattern[at])
		}
	}
	return name.String()
}

// exemptions lists files that both a "!" rule and another rule of its list may match.
func (s *Sampler) exemptions(negated *Rule, word string) (paths []string) {
	ownName := "/" + path.Base(negated.Path().Text)
	for _, other := range s.rules {
		isComparable := other.Tool == negated.Tool && other.List == negated.List && !other.WholeTool()
		if !isComparable || other.Path().Negated || !mayShareName(s.lastName(negated), s.lastName(other)) {
			continue
		}
		otherName := "/" + path.Base(other.Path().Text)
		own, theirs := fillPath(ownName, word, word, false)[1:], fillPath(otherName, word, word, false)[1:]
		names := []string{own, theirs, fillPath(ownName, word, theirs, false), fillPath(otherName, word, own, false)}
		for _, match := range slices.Concat(s.matchesOf(other, word), s.matchesOf(negated, word)) {
			for _, name := range names {
				paths = append(paths, path.Join(path.Dir(match), name))
			}
		}
	}
	return paths
}

// lastName is the part of a path rule that a file's or a folder's own name must match.
func (s *Sampler) lastName(r *Rule) string {
	line := strings.TrimPrefix(r.Path().ignoreLine(r.List, s.target), "!")
	return path.Base(strings.ToLower(strings.TrimSpace(line)))
}

// mayShareName is false for two patterns of a name whose plain starts, or ends, contradict each other.
func mayShareName(a, b string) bool {
	const special = `*?[]\`
	start := func(pattern string) string { return pattern[:strings.IndexAny(pattern+"*", special)] }
	end := func(pattern string) string { return pattern[strings.LastIndexAny(pattern, special)+1:] }
	return (strings.HasPrefix(start(a), start(b)) || strings.HasPrefix(start(b), start(a))) &&
		(strings.HasSuffix(end(a), end(b)) || strings.HasSuffix(end(b), end(a)))
}

// shortened writes a path as a user would.
func (s *Sampler) shortened(name string) string {
	if rest, inside := below(toRulePath(s.folders.Work), name); inside {
		if strings.HasPrefix(rest, "~") {
			return "./" + rest
		}
		return rest
	}
	if rest, inside := below(s.folders.home(), name); inside {
		return "~/" + rest
	}
	return name
}
