package doc

// FrontMatter is the block at the top of a Markdown file, as Claude reads it.
type FrontMatter struct {
	// Root holds the fields, and is nil where Claude gets none.
	Root *Node
	// Body is the offset at which the body starts.
	Body int
}
