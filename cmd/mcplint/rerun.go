package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mcplint/lint/syntax/phrase"
)

// rerunCommand rebuilds the command line that lints the same files, for hints such as "mcplint src --fix". implied
// lists the flags that a plain lint needs in order to behave like this subcommand.
func rerunCommand(command *cobra.Command, paths []string, implied ...string) string {
	const maxPaths = 3
	words := implied
	command.Flags().Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "fix", "unsafe", "diff", "write-baseline", "format", "fail-on", "info":
		case "stdin-path":
			paths = []string{flag.Value.String()}
		default:
			words = append(words, flagWords(flag)...)
		}
	})
	if len(paths) > maxPaths && len(implied) == 0 {
		return "the same command with"
	}
	for _, path := range paths {
		if strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		if isHere := filepath.Clean(strings.TrimSuffix(path, "...")) == "."; !isHere || len(paths) > 1 {
			words = append(words, filepath.ToSlash(path))
		}
	}
	if len(words) == 0 {
		return ""
	}
	return phrase.Command(slices.Insert(words, 0, "mcplint")...)
}

func flagWords(flag *pflag.Flag) []string {
	name, value := "--"+flag.Name, flag.Value.String()
	if list, isList := flag.Value.(pflag.SliceValue); isList {
		value = strings.Join(list.GetSlice(), ",")
	}
	switch value {
	case "", "false":
		return nil
	case "true":
		return []string{name}
	}
	return []string{name, value}
}
