package claude

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// SkillReaders are those of the clients that find a skill or command: in a folder of theirs, through a link to it, or
// in a plugin. Where one finds it too deep, or cannot take it, SkillLoss says so.
func SkillReaders(f *File, clients []*schema.Client, fsys source.FS) []*schema.Client {
	return slices.DeleteFunc(slices.Clone(clients), func(client *schema.Client) bool {
		if f.Scope == schema.Plugin {
			return !client.ReadsPlugins || f.Kind != discover.Skill
		}
		base, folders := cmp.Or(f.Base, f.Root.Dir), client.Skills.Folders
		if f.Scope == schema.User {
			base, folders = cmp.Or(f.Base, filepath.Dir(f.Root.Dir)), client.Skills.UserFolders
		}
		return !slices.ContainsFunc(folders, func(folder string) bool {
			if f.Kind == discover.Command {
				return filepath.Join(base, folder) == filepath.Dir(f.Path)
			}
			dir := filepath.Join(base, folder)
			return source.Within(dir, f.Path) || isSameFile(fsys, f.Path, filepath.Join(dir, f.Name, filepath.Base(f.Path)))
		})
	})
}

func isSameFile(fsys source.FS, path, other string) bool {
	target, err := fsys.RealPath(other)
	if err != nil {
		return false
	}
	own, _ := fsys.RealPath(path)
	return own == target
}

// SkillLoss says why a client that finds a skill or command does not load it, or is nil.
func SkillLoss(f *File, client *schema.Client) *Problem {
	reader, text := &client.Skills, f.Source.Text
	refused := func(span source.Span, why string) *Problem {
		return &Problem{Code: Refused, File: f, Span: span, Lost: schema.LosesEntry, Why: why}
	}
	block, hasBlock := doc.FrontMatterLines(text)
	switch encoding := f.Source.Encoding; {
	case client.Unverified:
		return nil
	case f.Kind == discover.ClientSkill && filepath.Base(f.Path) != schema.SkillFileName && !f.Target().OS.IgnoresCase():
		return refused(source.Span{}, "the file is not called "+schema.SkillFileName)
	case strings.Contains(f.Name, "/") && !reader.Nested:
		return refused(source.Span{}, "the skill lies more than one folder deep")
	case reader.Parser == 0, !hasBlock && f.Kind == discover.Command:
		return nil
	case encoding.IsUTF16() && reader.Parser != schema.ReadsLines, encoding == source.UTF8BOM && reader.RefusesBOM:
		problem := refused(source.Span{}, "the file is saved as "+encoding.String())
		problem.Code = BadEncoding
		return problem
	case !hasBlock:
		return refused(source.Span{}, "the file does not start with front matter between two lines of ---")
	}
	parser := reader.Parser
	if parser == schema.QuotesColons && f.Source.Encoding == source.UTF8BOM { // its second try does not find the block
		parser = schema.StrictYAML
	}
	tree, fault := parseSkill(text[:block.End], block.Start, parser)
	if fault != nil {
		problem := refused(fault.Span, "the front matter is not valid YAML: "+fault.Message)
		problem.Code = BadYAML
		return problem
	}
	return judgeSkill(f, tree, reader)
}

// parseSkill reads front matter, which starts at the offset, with a client's way of getting past its faults.
func parseSkill(text string, start int, parser schema.FrontMatterParser) (*doc.Node, *doc.SyntaxFault) {
	tree, fault := doc.ParseYAMLFrom(text, start)
	if parser == schema.ReadsLines {
		if !tree.Get("name").Is(schema.String) || !tree.Get("description").Is(schema.String) {
			tree = keysOfLines(text[start:])
		}
		return tree, nil
	}
	if fault != nil && parser != schema.StrictYAML {
		if retried, again := doc.ParseYAMLFrom(withValuesAsText(text, parser), start); again == nil {
			return retried, nil
		}
	}
	return tree, fault
}

func keysOfLines(text string) *doc.Node {
	tree := &doc.Node{Type: schema.Object}
	for line := range strings.Lines(text) {
		if key, _, found := strings.Cut(line, ":"); found {
			tree.Children = append(tree.Children, &doc.Node{Key: strings.ToLower(strings.TrimSpace(key)), Type: schema.String})
		}
	}
	return tree
}

// withValuesAsText overwrites the values that a client would quote with plain letters, so that every offset stays.
func withValuesAsText(text string, parser schema.FrontMatterParser) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, ": ")
		value = strings.TrimSpace(value)
		isPlain := len(value) >= len(`""`) && !strings.ContainsAny(value[:1], `"'|>`) && ascii.IsName(strings.TrimSpace(key), "-_")
		switch {
		case !isPlain:
		case parser == schema.QuotesColons && ascii.IsName(key, "_") && strings.Contains(value, ":"):
			line = key + strings.Replace(line[len(key):], value, strings.Repeat("x", len(value)), 1)
		case parser == schema.QuotesValues && (strings.Contains(value, ": ") || isBrokenFlow(value)):
			line = key + strings.Replace(line[len(key):], value, `"`+strings.Repeat("x", len(value)-len(`""`))+`"`, 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

func isBrokenFlow(value string) bool {
	if !strings.ContainsAny(value[:1], "[{@`") {
		return false
	}
	_, fault := doc.ParseYAML(value)
	return fault != nil
}

func judgeSkill(f *File, tree *doc.Node, reader *schema.SkillReader) *Problem {
	refused := func(node *doc.Node, format string, args ...any) *Problem {
		return f.problem(Refused, node, schema.LosesEntry, fmt.Sprintf(format, args...))
	}
	if tree.Is(schema.Object) {
		for _, member := range tree.Children {
			if member.Shadowed && (reader.Parser != schema.QuotesValues || schema.Find(reader.Fields, member.Key) != nil) &&
				reader.Parser != schema.ReadsLines {
				return refused(tree.Get(member.Key), "the key %s is there twice", doc.Quote(member.Key))
			}
		}
	}
	for i := range reader.Fields {
		switch field, node := &reader.Fields[i], tree.Get(reader.Fields[i].Name); {
		case node == nil && field.Required:
			return &Problem{Code: MissingKey, File: f, Field: field, Lost: schema.LosesEntry, Why: "the front matter has no " + field.Name}
		case node == nil:
		case field.Type != 0 && !node.Is(field.Type):
			return f.departure(WrongType, node, &schema.Field{Name: field.Name, Type: cmp.Or(field.Type&schema.String, field.Type&^schema.Null)}, schema.LosesEntry)
		case !Allows(field, node):
			return f.departure(BadValue, node, field, schema.LosesEntry)
		}
	}
	for key, limit := range map[string]int{"name": reader.NameLimit, "description": reader.DescriptionLimit} {
		if length := source.UTF16Units.Count(strings.TrimSpace(tree.Get(key).Str())); limit > 0 && length > limit {
			return refused(tree.Get(key), "the %s has %d characters, which is more than %d", key, length, limit)
		}
	}
	name := cmp.Or(tree.Get("name").Str(), filepath.Base(f.Name))
	if allowed := reader.NameCharacters; allowed != "" && (!ascii.IsName(name, allowed) || !ascii.IsName(name[:1], "")) {
		return refused(cmp.Or(tree.Get("name"), &doc.Node{}),
			"the name %s must start with a letter or digit, and have only those and %q", doc.Quote(name), allowed)
	}
	return nil
}

// ClientSkill is a skill or command that another client finds.
type ClientSkill struct {
	File *File
	// Lost says why the client does not load it, or is nil.
	Lost *Problem
}

// SkillsOf lists the skills that another client finds in the project and in the user's folders.
func (p *Project) SkillsOf(client *schema.Client) (skills []ClientSkill) {
	for _, folder := range append(p.ServerFolders(), p.User) {
		for file := range folder.All(discover.Skill | discover.Command | discover.ClientSkill) {
			isBelow := file.Base != "" && file.Base != folder.Dir && file.Scope != schema.User
			isFound := file.Stray == 0 || file.Stray == discover.TooDeep && client.Skills.Nested
			if isBelow || !isFound || len(SkillReaders(file, []*schema.Client{client}, folder.FS)) == 0 {
				continue
			}
			if whole, _ := p.Whole(file); whole.Source != nil {
				skills = append(skills, ClientSkill{file, SkillLoss(whole, client)})
			}
		}
	}
	return skills
}

// HookLosses are the faults, in another client's eyes, for which it drops all the hooks of one of Claude's settings files.
func HookLosses(f *File, client *schema.Client) (problems []*Problem) {
	refuse := func(code Code, node *doc.Node, format string, args ...any) {
		problems = append(problems, f.problem(code, node, schema.LosesHooks, fmt.Sprintf(format, args...)))
	}
	for _, event := range client.Hooks {
		for _, group := range f.Tree.Get("hooks", event.Event).Items() {
			if matcher := group.Get("matcher"); event.RefusesEmptyMatcher && matcher.Is(schema.String) && matcher.Text == "" {
				refuse(BadValue, matcher, "%s refuses an empty matcher on %s", client, event.Event)
			}
			for _, handler := range group.Get("hooks").Items() {
				switch kind, url := handler.Get("type"), handler.Get("url"); {
				case kind.Str() == schema.HTTPHandler && event.NeedsHTTPS && strings.HasPrefix(url.Str(), "http://"):
					refuse(Refused, url, "%s refuses a %s hook without https://", client, event.Event)
				case kind.Str() == "agent", kind.Str() == "mcp_tool", kind.Str() == "prompt" && !event.TakesPrompt:
					refuse(Refused, kind, "%s knows no hook of type %q on %s", client, kind.Text, event.Event)
				}
			}
		}
	}
	return problems
}
