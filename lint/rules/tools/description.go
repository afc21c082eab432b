package tools

import (
	"fmt"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

var descriptionTruncated = &lint.Rule{
	Name:     "description-truncated",
	Severity: lint.Warning,
	Summary:  "a tool's description or a server's instructions are longer than 2 KB",
	Effect:   "Claude Code cuts the end, so the model never reads it",
	Detail: "Each text counts alone, in UTF-16 units: `ñ` is one and an emoji two. The limit is the documented " +
		"2,048, because teams run mixed releases. `--claude-version` makes it that release's own: none before " +
		"2.1.84, and 4,096 from 2.1.300. `CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH` does not silence the rule, and " +
		"descriptions inside a schema are not cut. It reads live servers, `*.mcp-tools.json` files and the `tools` " +
		"of an MCP Bundle's `manifest.json`.",
	Evidence: "documented; " + lint.ObservedAcrossReleases,
	Bad: `-- notes.mcp-tools.json --
{"tools": [], "instructions": "` + longText + `"}
`,
	Good: `-- notes.mcp-tools.json --
{"tools": [], "instructions": "` + sentence + `"}
`,
}

// The examples' texts are constants, so that they cost nothing at start-up.
const (
	sentence  = "Search the notes before you add one, and prefer the newest note where two disagree. "
	paragraph = sentence + sentence + sentence + sentence + sentence
	longText  = paragraph + paragraph + paragraph + paragraph + paragraph
)

// cutContext is how many units of the text before the cut a message shows.
const cutContext = 40

func (c checker) description(tool *doc.Node) {
	c.length(tool.Get("description"), func() string { return "the description of " + label(tool) })
}

func (c checker) length(node *doc.Node, subject func() string) {
	limit, text := c.Target.DescriptionLimit(), node.Str()
	if limit == 0 || len(text) <= limit {
		return
	}
	units := source.UTF16Units.Count(text)
	if units <= limit {
		return
	}
	// In a text with a secret the word that is cut is left out, because half a secret is not recognised.
	kept := text[:source.UTF16Units.Offset(text, limit)]
	if space := strings.LastIndexAny(kept, " \n"); space > 0 && c.hide(text) != text {
		kept = kept[:space]
	}
	kept = c.hide(kept)
	last := kept[source.UTF16Units.Offset(kept, source.UTF16Units.Count(kept)-cutContext):]
	c.report(descriptionTruncated, node.Span, "%s has %d UTF-16 units, %d over the limit of %d; the cut falls after %s",
		subject(), units, units-limit, limit, doc.Quote("…"+strings.TrimSpace(last))).
		Costs("%s", c.whoLosesTheEnd(units))
}

func (c checker) whoLosesTheEnd(units int) string {
	switch {
	case !c.Target.Pinned.IsZero():
		return fmt.Sprintf("Claude Code %s cuts the end, so the model never reads it", c.Target.Pinned)
	case units <= schema.RaisedDescriptionLimit:
		return fmt.Sprintf("users of Claude Code before %s lose the end; later releases pass on up to %d units",
			schema.DescriptionLimitRaised, schema.RaisedDescriptionLimit)
	}
	return fmt.Sprintf("users of Claude Code before %s lose the text from there; later releases cut at %d, "+
		"or at %d for a tool that is loaded through ToolSearch",
		schema.DescriptionLimitRaised, schema.RaisedDescriptionLimit, schema.SearchedDescriptionLimit)
}
