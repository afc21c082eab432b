package schema

// CommandOptions are the options of a command that people deny, with their everyday spellings.
type CommandOptions struct {
	Command string
	// Spellings has the equivalent forms of each option. None takes a value.
	Spellings [][]string
	// Operands complete an example.
	Operands string
}

// GuardedCommands holds the commands whose options are known.
var GuardedCommands = [...]CommandOptions{
	{"docker rm", [][]string{{"-f", "--force"}}, "web"},
	{"git add", [][]string{{"-A", "--all"}, {"-f", "--force"}}, "."},
	{"git checkout", [][]string{{"-f", "--force"}}, "main"},
	{"git clean", [][]string{{"-f", "--force"}, {"-d"}, {"-x"}}, "."},
	{"git commit", [][]string{{"-n", "--no-verify"}, {"--amend"}}, "-m fix"},
	{"git push", [][]string{
		{"-f", "--force"}, {"-d", "--delete"}, {"--force-with-lease"}, {"--no-verify"}, {"--mirror"},
	}, "origin main"},
	{"git rebase", [][]string{{"-i", "--interactive"}}, "main"},
	{"git reset", [][]string{{"--hard"}}, "HEAD~1"},
	{"kubectl delete", [][]string{{"--all"}, {"-A", "--all-namespaces"}, {"--force"}}, "pods"},
	{"npm install", [][]string{{"-g", "--global"}}, "left-pad"},
	{"rm", [][]string{{"-r", "-R", "--recursive"}, {"-f", "--force"}}, "src"},
}
