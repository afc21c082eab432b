package probe

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// FileName is the name under which a plain lint knows the saved answer as this server's.
func (o *Outcome) FileName() string { return schema.MCPName(o.Launch.Name) + discover.ToolListSuffix }

// Saved is the text of a *.mcp-tools.json file. There is none unless the server gave its whole list.
func (o *Outcome) Saved() (text string, ok bool) {
	if !o.complete {
		return "", false
	}
	items := make([]string, len(o.Tools))
	for i, tool := range o.Tools {
		items[i] = tool.JSON
	}
	text = `"tools":[` + strings.Join(items, ",") + "]"
	if o.Instructions.Is(schema.String) {
		text = `"instructions":` + doc.String(o.Instructions.Text) + "," + text
	}
	value := jsontext.Value(o.Launch.HideCredentials("{" + text + "}"))
	err := value.Indent(jsontext.WithIndent("  "))
	return string(value) + "\n", err == nil
}
