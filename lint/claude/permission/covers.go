package permission

import (
	"path"
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ignore"
	"mcplint/lint/syntax/sliceutil"
	"mcplint/schema"
)

// unknownName stands for a wildcard in a sample path: only another wildcard matches it.
const unknownName = "\x01"

// Covers reports whether the rule wide applies to every call that narrow does. In doubt it does not.
func (x *Index) Covers(wide, narrow *Rule) bool {
	if wide.WholeTool() {
		return x.wholeToolCovers(wide, narrow)
	}
	if wide.Tool != narrow.Tool || narrow.WholeTool() || wide.IsIgnoredAskRule() {
		return false
	}
	needsExact := wide.List == Allow && narrow.Specifier() == schema.ByCommand && needsExactRule(narrow)
	if needsExact || narrow.ComparesField() {
		return wide.Content == narrow.Content
	}
	switch wide.Specifier() {
	case schema.ByCommand:
		return commandCovers(wide, narrow)
	case schema.ByPath, schema.ByDirectory:
		return x.pathCovers(wide, narrow)
	case schema.ByDomain:
		return x.hostCovers(wide.Host(), narrow.Host())
	case schema.BySkill:
		return wide.skillGlob().matches(string(narrow.skillGlob()))
	default:
		return wide.Content == narrow.Content
	}
}

func (x *Index) wholeToolCovers(wide, narrow *Rule) bool {
	switch {
	case wide.Tool != narrow.Tool && !wide.nameGlob().matches(string(narrow.nameGlob())):
		return false
	case narrow.Specifier() != schema.ByPath:
		return wide.List != Allow || wide.Content == "" || narrow.Content != "" || narrow.Specifier() != 0
	case narrow.WholeTool():
		return wide.List != Allow || wide.Content == "" || narrow.Content != ""
	}
	// A path rule also governs other tools than the one that it names.
	return wide.Tool == "*" || narrow.Tool == "Read" && wide.List != narrow.List
}

// needsExactRule reports whether an allow rule spells out a line that a wildcard would not approve.
func needsExactRule(r *Rule) bool {
	return r.Command().Form != Wildcard &&
		(strings.ContainsAny(r.Content, "$`&;|<>(){}\\\n") || isOpaque(strings.Fields(r.Content)))
}

func commandCovers(wide, narrow *Rule) bool {
	if wide.List == Ask && narrow.List == Allow && needsExactRule(narrow) {
		return false
	}
	// Whether a wildcard is tried across operators and redirections depends on the line.
	if strings.ContainsAny(wide.Content, ";&|<>") {
		return wide.Content == narrow.Content
	}
	pattern, other := wide.Command(), narrow.Command()
	return (pattern.Form != Exact || other.Form == Exact) &&
		sliceutil.All(other.globs(), func(g glob) bool { return pattern.Matches(string(g)) })
}

func (x *Index) pathCovers(wide, narrow *Rule) bool {
	pattern := wide.Path()
	line := pattern.ignoreLine(wide.List, x.target)
	samples := x.samples(narrow, 0, 1, 3)
	if len(samples) == 0 || strings.ContainsAny(line, "?[") && strings.Contains(samples[0], unknownName) {
		return wide.Content == narrow.Content && wide.Origin == narrow.Origin
	}
	list := ignore.New([]string{line}, true)
	start := x.folders.start(wide, pattern.Anchor)
	return sliceutil.All(samples, func(sample string) bool {
		rest, inside := below(start, sample)
		matched, _ := list.Match(rest, false)
		return inside && matched
	})
}

// samples are absolute paths that stand for all that a path rule matches: one for each number of folders
// in place of "**". A pattern with a class has none.
func (x *Index) samples(r *Rule, depths ...int) []string {
	pattern := r.Path()
	line := pattern.ignoreLine(r.List, x.target)
	if line == "" || pattern.Negated || strings.ContainsAny(line, `?[\`) {
		return nil
	}
	if matchesAtAnyDepth(line) {
		line = "**/" + line
	}
	if anyof.Suffix(line, "/", "/**") {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "/**"), "/") + "/**/*"
	}
	line = collapsed(line, "**/")
	var samples []string
	for _, depth := range depths {
		sample := withDepth(line, depth)
		samples = append(samples,
			path.Join(x.folders.start(r, pattern.Anchor), strings.ReplaceAll(sample, "*", unknownName)))
	}
	return slices.Compact(samples)
}

func (x *Index) hostCovers(wide, narrow string) bool {
	switch {
	case wide == narrow, wide == "*":
		return true
	case narrow == "*", strings.Contains(narrow, "*") && !strings.HasPrefix(wide, "*."):
		return false
	}
	return matchesHost(wide, narrow, x.target)
}
