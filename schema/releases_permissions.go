package schema

// The releases that changed how permission rules are read and matched.
var (
	// DomainWildcards is when WebFetch(domain:*.example.com) began to match.
	DomainWildcards = Version{2, 1, 172}
	// NameGlobs is when a * began to work anywhere in a tool's name, and not only for all the tools of a server.
	NameGlobs = Version{2, 1, 166}
	// AllowGlobsSkipped is when an allow rule with a * in the tool's name began to be skipped.
	AllowGlobsSkipped = Version{2, 1, 166}
	// LiteralParentheses is when the parentheses inside a rule no longer had to balance.
	LiteralParentheses = Version{2, 1, 260}
	// InnerColonStar is when a Bash rule with :* before its end began to load.
	InnerColonStar = Version{2, 1, 282}
	// MCPParameterRules is when deny and ask began to take mcp__SERVER__TOOL(param:value).
	MCPParameterRules = Version{2, 1, 352}
	// DenyWholeLine is when deny and ask rules with a wildcard began to be tried on a whole compound command.
	DenyWholeLine = Version{2, 1, 257}
	// DenyInSubstitutions is when deny rules began to stop a command inside $(...) or a subshell.
	DenyInSubstitutions = Version{2, 1, 257}
	// ConditionPaths is when the "if" of a hook began to match paths as permission rules do.
	ConditionPaths = Version{2, 1, 176}
	// DenyByProgramName is when a deny rule for rm began to stop /bin/rm.
	DenyByProgramName = Version{2, 1, 309}
	// DenyInShellScripts is when a denied rm or rmdir inside sh -c began to force a prompt.
	DenyInShellScripts = Version{2, 1, 288}
	// DenyIgnoresQuotes is when deny and ask rules began to match arguments that the command puts in quotes.
	DenyIgnoresQuotes = Version{2, 1, 319}
	// LoopsPrompt is when allow rules with a wildcard stopped covering the commands in a for loop.
	LoopsPrompt = Version{2, 1, 324}
	// StarStaysInside is when allowing Read(*) or Write(*) stopped reaching beyond the working folders.
	StarStaysInside = Version{2, 1, 317}
	// ReadDenyStopsWrites is when a deny rule on Read began to stop edits of the same path.
	ReadDenyStopsWrites = Version{2, 1, 228}
	// AllowNeedsTrust is when the allow rules of a project's shared settings stopped counting for `claude -p` in a
	// folder that nobody has trusted, such as a runner's checkout.
	AllowNeedsTrust = Version{2, 1, 193}
	// AllowFolderAnchored is when allowing src/** stopped covering folders named src at any depth.
	AllowFolderAnchored = Version{2, 1, 213}
)
