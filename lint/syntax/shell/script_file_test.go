package shell

import "testing"

func TestShebang(t *testing.T) {
	for text, want := range map[string]string{
		"#!/bin/sh -e\necho":                      "/bin/sh",
		"#! /usr/bin/env python3\r\n":             "python3",
		"#!/usr/bin/env -S NODE_ENV=test node -e": "node",
		"#!/usr/bin/env":                          "",
		"echo\n#!/bin/sh":                         "",
	} {
		if got := Shebang(text); got != want {
			t.Errorf("Shebang(%q) = %q, want %q", text, got, want)
		}
	}
}
