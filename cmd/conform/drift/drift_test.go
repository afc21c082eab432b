package drift

import (
	"slices"
	"testing"
)

const declarations = `
export declare const HOOK_EVENTS: readonly ['PreToolUse', 'PreThought'];
export declare const BUILTIN_TOOL_NAMES: readonly ['Bash', 'MultiEdit'];
export declare interface Settings {
    /** A comment; with } and 'quotes'. */
    verbose?: boolean;
    language?: string | string[];
    novelty?: Record<string, number>;
    tui?: 'default' | 'split';
    permissions?: {
        allow?: [string, ...string[]];
        'later'?: ({ a: 0 | number } | string)[];
        [k: string]: unknown;
    };
}`

func TestCompareTypes(t *testing.T) {
	got := CompareTypes(declarations)
	for line, want := range map[string]bool{
		"new event PreThought": true, "gone event Stop": true, "gone event PreToolUse": false,
		"new tool MultiEdit": true, "gone tool Edit": true, "gone tool REPL": false,
		"new key settings novelty": true, "gone key settings model": true, "gone key settings verbose": false,
		"new key settings.permissions later": true, "gone key settings.permissions allow": false,
		"new value settings.tui split": true, "gone value settings.tui fullscreen": true,
		"changed type settings.language: a string or a list, not a string": true,
		"gone declaration EXIT_REASONS":                                    true,
	} {
		if slices.Contains(got, line) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
	if slices.Contains(got.Unexplained(), "gone tool Cd") {
		t.Error("a deliberate difference is reported")
	}
}

func TestCompareDoctor(t *testing.T) {
	got := CompareDoctor(`- a › hooks.x: Unknown hook event. Valid events: Stop, PreThought
- b › defaultShell: Invalid value. Expected one of: "bash", "fish"`)
	for _, want := range []string{
		"new event PreThought", "new value settings.defaultShell fish", "gone value settings.defaultShell powershell",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
	if len(CompareDoctor("No issues found.")) == 0 {
		t.Error("silence passes for agreement")
	}
}

// FuzzDeclared holds that the reader ends on any text.
func FuzzDeclared(f *testing.F) {
	f.Add(declarations)
	f.Add("declare type Settings = {[ (<[...")
	f.Fuzz(func(_ *testing.T, source string) { CompareTypes(source) })
}
