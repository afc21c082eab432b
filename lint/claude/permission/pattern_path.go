package permission

import (
	"slices"
	"strings"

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
	p.Text = collapsed(p.Text, "/")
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

// matchesAtAnyDepth reports whether a line of a .gitignore file is not tied to that file's folder.
func matchesAtAnyDepth(line string) bool {
	return !strings.Contains(strings.TrimSuffix(line, "/"), "/")
}

// withDepth starts such a line with "/", and puts that many "*" folders in the place of each "**".
func withDepth(line string, depth int) string {
	return strings.ReplaceAll("/"+line, "/**/", "/"+strings.Repeat("*/", depth))
}

// pathGroup holds the rules that act as one .gitignore file.
type pathGroup struct {
	anchor Anchor
	rules  []*Rule
	lines  []string
}

// groupPaths splits path rules by their file and their anchor.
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
			at = len(groups)
			groups = append(groups, &pathGroup{anchor: pattern.Anchor})
		}
		groups[at].rules = append(groups[at].rules, rule)
		groups[at].lines = append(groups[at].lines, line)
	}
	return groups
}

// match finds the rule that matches a path. Relative deny and ask rules also start in each added folder.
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
