package assist

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// listFolder lists the folder of a half-typed path. Folders come last, and end in "/". It skips names that would need
// escaping in a command or a pattern.
func (q *Query) listFolder(typed string) (paths []string) {
	folder, _ := path.Split(typed)
	entries, _ := q.project.Own.FS.ReadDir(q.absolute(folder)) // a folder that is not there has nothing to offer
	for _, entry := range entries {
		switch {
		case entry.Name == ".git", entry.Name == schema.PluginFolder:
		case strings.ContainsAny(entry.Name, "\"$`\\*?[]()\r\n"):
		case entry.Type.IsDir():
			paths = append(paths, folder+entry.Name+"/")
		default:
			paths = append(paths, folder+entry.Name)
		}
	}
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
	})
	return paths
}

// absolute resolves a path from the root's folder or, within a marketplace's entry, from its plugin's.
func (q *Query) absolute(relative string) string {
	plugin := ""
	for node := q.cursor.Node; q.file.Kind == discover.Marketplace && node.Parent != nil; node = node.Parent {
		if from := node.Parent.Get("source"); from != q.cursor.Node && from.Is(schema.String) {
			plugin = from.Text
		}
	}
	return filepath.Join(q.file.Root.Dir, plugin, relative)
}

func isFolder(listed string) bool { return strings.HasSuffix(listed, "/") }

// typed is the part of a span that lies before the cursor.
func (q *Query) typed(span source.Span) string {
	return q.text[min(span.Start, q.offset):min(q.offset, span.End)]
}

// pathChoice inserts a listed path between before and after. After a folder, completion continues.
func pathChoice(before, listed, after string) choice {
	choice := choice{symbol: symbol{name: listed}}
	if isFolder(listed) {
		choice.insert.tabStop(before+listed, "", after)
	} else {
		choice.insert.text(before + listed + after)
	}
	return choice
}

// anchoredChoice writes a listed path after an anchor such as "./", which the user may have left out.
func anchoredChoice(anchor, listed, typed string) choice {
	choice := pathChoice(anchor, listed, "")
	choice.name = anchor + listed
	if !strings.HasPrefix(typed, anchor) && !strings.HasPrefix(anchor, typed) {
		choice.filter = listed
	}
	return choice
}

// pluginPaths are the files and folders that a path of a manifest can name.
func (q *Query) pluginPaths() (choices []choice) {
	key := q.cursor.Node.Key
	if !q.cursor.Node.IsMember() {
		key = q.cursor.Node.Parent.Key
	}
	typed := q.typed(q.cursor.Word)
	suffixes, takesFiles := schema.PathSuffixes(key), key != "skills" && key != "source"
	for _, listed := range q.listFolder(strings.TrimPrefix(typed, "./")) {
		if isFolder(listed) || takesFiles && (suffixes == nil || anyof.Suffix(listed, suffixes...)) {
			choices = append(choices, anchoredChoice("./", listed, typed))
		}
	}
	return choices
}
