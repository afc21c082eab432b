// Package config reads .mcplint.yaml.
package config

import (
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ignore"
	"mcplint/schema"
)

// FileName is the name of the file, which holds for its folder and all below it.
const FileName = ".mcplint.yaml"

// Config is what holds for one project.
type Config struct {
	Target schema.Target
	// Source and Tree are nil where there is no file.
	Source *source.File
	Tree   *doc.Node
	// Dir is the folder from which the file's paths start.
	Dir     string
	Ignores []Ignore
	// Expectations are in the order of the file.
	Expectations []Expectation

	ignored map[ignoreKey]int
	exclude *ignore.List
	// levels are the top-level rules, followed by the overrides.
	levels []level
}

type level struct {
	// paths is nil for every path.
	paths *ignore.List
	rules map[string]Severity
}

// Ignore silences a rule's findings in one file, at or below a JSON pointer.
type Ignore struct {
	ignoreKey
	Span source.Span
}

type ignoreKey struct{ Rule, Path, Pointer string }

// Ignored returns the entry that silences a finding at that place, or nil.
func (c *Config) Ignored(rule, path, pointer string) *Ignore {
	for {
		if at, found := c.ignored[ignoreKey{rule, path, pointer}]; found {
			return &c.Ignores[at]
		}
		if pointer == "" {
			return nil
		}
		pointer = pointer[:strings.LastIndexByte(pointer, '/')]
	}
}

// Excludes reports whether the path is left out of the lint.
func (c *Config) Excludes(path string, isDir bool) bool {
	return c.exclude != nil && c.matches(c.exclude, path, isDir)
}

// Severity is what the file sets for a rule at a path, or zero.
func (c *Config) Severity(rule, path string) Severity {
	for _, level := range slices.Backward(c.levels) {
		if severity, set := level.rules[rule]; set && (level.paths == nil || c.matches(level.paths, path, false)) {
			return severity
		}
	}
	return 0
}

func (c *Config) matches(list *ignore.List, path string, isDir bool) bool {
	if path == c.Dir || !source.Within(c.Dir, path) {
		return false
	}
	matched, _ := list.Match(source.Rel(c.Dir, path), isDir)
	return matched
}
