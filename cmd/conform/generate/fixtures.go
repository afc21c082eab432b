package generate

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/predict"
	"mcplint/lint"
	"mcplint/lint/rules"
	"mcplint/schema"
)

// unusable matches fixtures that cannot be used: those that would run a program or contact a host even with hooks and
// servers off, that need more than a Linux session, that belong to review, or in which one file is both a plugin's and
// a project's, a known difference.
var unusable = regexp.MustCompile(`Helper"|"aws|"gcp|processWrapper|_URL"|(?i:_PROXY")|` +
	`OTEL_|LD_PRELOAD|NODE_OPTIONS|BASH_ENV|SHELL_PREFIX|CLAUDE_CODE_USE_|` +
	`Marketplaces"|\.mcpb|\.dxt|--os |managed|_desktop_config|\.mcplint\.yaml|-- after/|"commands": "\./\.claude/`)

// Fixtures turns the archives below dir and the examples of all rules into inputs that ask what loads.
func Fixtures(ctx context.Context, dir string) (inputs []input.Input, err error) {
	for _, rule := range lint.Rules(rules.All()) {
		inputs = append(inputs, fixture(rule.Name+", bad", rule.Bad), fixture(rule.Name+", good", rule.Good))
	}
	err = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".txtar" {
			return err
		}
		data, err := os.ReadFile(path)
		inputs = append(inputs, fixture(filepath.ToSlash(path), string(data)))
		return err
	})
	inputs = slices.DeleteFunc(inputs, func(in input.Input) bool {
		return len(in.Files) == 0 || unusable.MatchString(in.String())
	})
	if err != nil {
		return nil, err
	}
	for i := range inputs {
		seen, err := predict.Predict(ctx, inputs[i], schema.Latest)
		if err != nil {
			return nil, err
		}
		inputs[i] = inputs[i].With(input.Dormant, seen.Servers...)
		// A plugin that is given by its folder lacks what a catalogue adds to it.
		if !strings.Contains(inputs[i].String(), "marketplace.json --") {
			inputs[i] = inputs[i].With(input.Plugin, seen.Plugins...)
		}
	}
	return inputs, nil
}

func fixture(name, archive string) input.Input {
	in := input.Parse(archive).Without(input.About).With(input.About, name).With(input.Family, "fixtures").
		WithFlag(input.Quiet, true)
	for _, kind := range []input.Kind{input.SettingsLoad, input.SkillLoads, input.AgentLoads, input.ServerLoads} {
		in = in.With(input.Asks, kind.Fact("*"))
	}
	return in
}
