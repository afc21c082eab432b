package permission

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ignore"
	"mcplint/schema"
)

// Anchor is the folder that a path pattern starts in.
type Anchor uint8

// The anchors.
const (
	InWork   Anchor = iota // src, ./src
	InOrigin               // /src
	InHome                 // ~/src
	InRoot                 // //src
)

// PathPattern is the content of a Read or Edit rule.
type PathPattern struct {
	Anchor Anchor
	// Text is a line of a .gitignore file in the anchor's folder. Unless that is InWork, it starts with "/".
	Text string
	// Negated marks a pattern that exempts from the earlier ones. Text is without its "!".
	Negated bool
}

// Path reads the rule's content as a path pattern.
func (r *Rule) Path() (p PathPattern) {
	switch text := r.Content; {
	case strings.HasPrefix(text, "//"):
		p.Anchor, p.Text = InRoot, text[1:]
	case strings.HasPrefix(text, "~/"):
		p.Anchor, p.Text = InHome, text[1:]
	case strings.HasPrefix(text, "/"):
		p.Anchor, p.Text = InOrigin, text
	default:
		p.Text, p.Negated = strings.CutPrefix(strings.TrimPrefix(text, "./"), "!")
	}
	for strings.Contains(p.Text, "//") {
		p.Text = strings.ReplaceAll(p.Text, "//", "/")
	}
	return p
}

// ignoreLine is the pattern as Claude Code hands it to its gitignore matcher, or "" if it matches nothing.
// A final "/**" is dropped, so the folder itself matches, and in deny and ask a folder of that name at any depth.
func (p PathPattern) ignoreLine(list List, target *schema.Target) string {
	text := p.Text
	if folder, found := strings.CutSuffix(text, "/**"); found && folder != "" {
		text = folder
		if list == Allow && !strings.Contains(folder, "/") && target.Has(schema.AllowFolderAnchored) {
			text = "/" + folder
		}
	} else if strings.HasSuffix(text, "/**/") {
		text = strings.TrimSuffix(text, "/")
	}
	// A class cannot be negated there, and "#" starts no comment.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "[!", `[\!`), "[^", `[\^`)
	switch {
	case strings.Trim(text, "/ \r") == "":
		return ""
	case p.Negated:
		return "!" + text
	case text[0] == '#':
		return `\` + text
	}
	return text
}

// Folders are the places of a session that patterns start in, as absolute paths of this system.
type Folders struct {
	Work string
	// Home may be "" where it is unknown; then only paths that start with "~" lie in it.
	Home string
	// Added are the additionalDirectories.
	Added []string
}

// slashed spells a path as rules see it on every system: C:\src is /c/src.
func slashed(name string) string {
	name = filepath.ToSlash(name)
	if source.HasDrive(name) {
		return "/" + strings.ToLower(name[:1]) + strings.ReplaceAll(name[2:], `\`, "/")
	}
	return name
}

func (f *Folders) home() string {
	if f.Home == "" {
		return "/~"
	}
	return slashed(f.Home)
}

// resolve makes a path absolute and slash-separated. A relative one starts in dir.
func (f *Folders) resolve(dir, name string) string {
	name = slashed(name)
	switch {
	case name == "~", strings.HasPrefix(name, "~/"):
		return path.Join(f.home(), name[1:])
	case path.IsAbs(name):
		return path.Clean(name)
	}
	return path.Join(slashed(dir), name)
}

// working lists the folder that the session starts in, and the added ones.
func (f *Folders) working() []string {
	folders := []string{slashed(f.Work)}
	for _, added := range f.Added {
		folders = append(folders, f.resolve(f.Work, added))
	}
	return folders
}

func (f *Folders) holds(name string) bool {
	return slices.ContainsFunc(f.working(), func(dir string) bool {
		_, inside := below(dir, name)
		return inside || dir == name
	})
}

// protectedPart is schema.ProtectedPart, for which the folders above the working folder do not count.
func (f *Folders) protectedPart(name string) string {
	if rest, inside := below(slashed(f.Work), name); inside {
		name = rest
	}
	return schema.ProtectedPart(name)
}

func below(dir, name string) (rest string, inside bool) {
	rest, inside = strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
	return rest, inside && rest != ""
}

// start is the folder that a rule's pattern starts in.
func (f *Folders) start(r *Rule, anchor Anchor) string {
	switch {
	case anchor == InRoot:
		return "/"
	case anchor == InHome:
		return f.home()
	case anchor == InOrigin && r.Origin != nil && r.Origin.Dir != "":
		return slashed(r.Origin.Dir)
	}
	return slashed(f.Work)
}

// pathGroup holds the rules that act as one .gitignore file.
type pathGroup struct {
	anchor Anchor
	rules  []*Rule
	lines  []string
}

// groupPaths parts path rules by their file and their anchor.
func groupPaths(rules []*Rule, target *schema.Target) []*pathGroup {
	var groups []*pathGroup
	for _, rule := range rules {
		pattern := rule.Path()
		line := pattern.ignoreLine(rule.List, target)
		if line == "" {
			continue
		}
		at := slices.IndexFunc(groups, func(g *pathGroup) bool {
			return g.anchor == pattern.Anchor && g.rules[0].Origin == rule.Origin
		})
		if at < 0 {
			at, groups = len(groups), append(groups, &pathGroup{anchor: pattern.Anchor})
		}
		groups[at].rules, groups[at].lines = append(groups[at].rules, rule), append(groups[at].lines, line)
	}
	return groups
}

// match finds the rule that takes in a path. Relative deny and ask rules also start in each added folder.
func (g *pathGroup) match(name string, folders *Folders) *Rule {
	starts := []string{folders.start(g.rules[0], g.anchor)}
	if g.anchor == InWork && g.rules[0].List != Allow {
		starts = folders.working()
	}
	for _, start := range starts {
		if rest, inside := below(start, name); inside {
			if matched, at := ignore.New(g.lines, true).Match(rest, false); matched {
				return g.rules[at]
			}
		}
	}
	return nil
}
