package schema

var (
	// AgentsMDFallback reads AGENTS.md in a project that has no CLAUDE.md.
	AgentsMDFallback = Version{2, 1, 281}
	// ImportPunctuation forgives the punctuation that ends an import's path.
	ImportPunctuation = Version{2, 1, 339}
)
