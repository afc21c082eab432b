package probe

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// FileName is the name of the saved tool list. A plain lint finds the server by it.
func (o *Outcome) FileName() string { return schema.MCPName(o.Launch.Name) + discover.ToolListSuffix }

// Saved returns the text of a *.mcp-tools.json file. ok is false unless the server gave its whole list.
func (o *Outcome) Saved() (text string, ok bool) {
	if !o.complete {
		return "", false
	}
	items := sliceutil.Map(o.Tools, func(tool Item) string { return tool.JSON })
	text = `"tools":[` + strings.Join(items, ",") + "]"
	if o.Instructions.Is(schema.String) {
		text = `"instructions":` + doc.String(o.Instructions.Text) + "," + text
	}
	value := jsontext.Value(o.Launch.HideCredentials("{" + text + "}"))
	err := value.Indent(jsontext.WithIndent("  "))
	return string(value) + "\n", err == nil
}
