package claude

import (
	"strings"

	"mcplint/lint/doc"
	"mcplint/schema"
)

func readLanguageServers(f *File) {
	f.inspectPlugin(func(r *pluginReader) { r.languageServers(f.Tree) })
}

// WrappedLanguageServers returns the "lspServers" object that a map of servers wrongly has around them, or nil.
func WrappedLanguageServers(servers *doc.Node) *doc.Node {
	if wrapper := servers.Get("lspServers"); wrapper.Is(schema.Object) && !wrapper.Get("command").Is(schema.String) {
		return wrapper
	}
	return nil
}

func (r *pluginReader) languageServers(servers *doc.Node) {
	if wrapper := WrappedLanguageServers(servers); wrapper != nil {
		r.requireKey(wrapper, "not wrap the servers, which stand at the top level by name")
		return
	}
	if !servers.Is(schema.Object) {
		return
	}
	r.validate(servers, &schema.LSPFile)
	for server := range servers.Members() {
		r.LanguageServers = append(r.LanguageServers, server)
		if command := server.Get("command"); strings.Contains(command.Str(), " ") && command.Text[0] != '/' {
			r.require(command, "have no space unless it is an absolute path")
		}
		languages := server.Get("extensionToLanguage")
		if languages.Is(schema.Object) && len(languages.Children) == 0 {
			r.require(languages, "name at least one extension")
		}
		for extension := range languages.Members() {
			if !strings.HasPrefix(extension.Key, ".") {
				r.requireKey(extension, "start with a dot")
			}
		}
	}
}

func isLanguageServer(node *doc.Node) bool { return node.Get("extensionToLanguage") != nil }
