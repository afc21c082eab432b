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

// FileName is the name of the configuration file. It applies to its folder and everything below.
const FileName = ".mcplint.yaml"

// MisnamedFile is an error and not ignored, since its author expects it to apply.
const MisnamedFile = ".mcplint.yml"

// Blank is the text of a new file.
const Blank = "version: 1\n"

// Config is the configuration of one project.
type Config struct {
	Target schema.Target
	// Source and Tree are nil where there is no file.
	Source *source.File
	Tree   *doc.Node
	// Dir is the folder from which the file's paths start.
	Dir     string
	Ignores []Ignore
	// Baseline is the absolute path of the default baseline, or "".
	Baseline string
	// Imposed marks a file from --config, which replaces all those of the repository.
	Imposed bool
	// Clients are the agents that the team uses. Nil means that they are detected from the repository.
	Clients []*schema.Client
	// Expectations are in the order of the file.
	Expectations []Expectation

	ignored      map[ignoreKey]int
	ignoredRules map[ruleInFile]bool
	exclude      *ignore.List
	// levels are the top-level rules, followed by the overrides.
	levels []level
}

type level struct {
	// paths is nil for every path.
	paths *ignore.List
	rules map[string]Severity
}

// AnyIndex matches any list index in a JSON pointer.
const AnyIndex = "*"

// Ignore silences a rule's findings in one file: those at or below Pointer, and with a Value those at that value.
type Ignore struct {
	ignoreKey
	Span source.Span
}

type ignoreKey struct {
	ruleInFile
	Pointer, Value string
}

type ruleInFile struct{ Rule, Path string }

// HasIgnores reports whether any entry names the rule and the file.
func (c *Config) HasIgnores(rule, path string) bool { return c.ignoredRules[ruleInFile{rule, path}] }

// Ignored returns the entry that silences a finding, or nil. pointers and values are the spellings of the finding's
// pointer and value.
func (c *Config) Ignored(rule, path string, pointers, values []string) *Ignore {
	for _, value := range append(slices.Clip(values), "") {
		for _, pointer := range pointers {
			for end := len(pointer); end >= 0; end = strings.LastIndexByte(pointer[:end], '/') {
				if at, found := c.ignored[ignoreKey{ruleInFile{rule, path}, pointer[:end], value}]; found {
					return &c.Ignores[at]
				}
			}
		}
	}
	return nil
}

// Reads reports whether a client's files are linted. Claude Desktop's go with Claude Code's.
func (c *Config) Reads(client *schema.Client) bool {
	return c.Clients == nil || client.Personal || slices.Contains(c.Clients, client)
}

// ExcludesFile reports whether the file is left out of the lint.
func (c *Config) ExcludesFile(path string) bool {
	return c.exclude != nil && c.matches(c.exclude, path, false)
}

// ExcludesFolder reports whether the folder is left out of the lint.
func (c *Config) ExcludesFolder(path string) bool {
	return c.exclude != nil && c.matches(c.exclude, path, true)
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
