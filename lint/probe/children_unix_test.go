//go:build unix

package probe_test

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"mcplint/lint/probe"
)

// childrenFile lists the fake server's own process and its children.
const childrenFile = "children"

// leaveChildren starts processes that ignore SIGTERM and hold stdout open. On Linux one leaves the process group.
func leaveChildren(fault string) {
	signal.Ignore(syscall.SIGTERM)
	pids := strconv.Itoa(os.Getpid())
	for _, detached := range []bool{false, runtime.GOOS == "linux"} {
		child := exec.Command("sleep", "60")
		child.Stdout, child.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setsid: detached}
		if child.Start() == nil {
			pids += fmt.Sprint(" ", child.Process.Pid)
		}
	}
	_ = os.WriteFile(append(os.Args[3:], childrenFile)[0], []byte(pids+"\n"), 0o600)
	if strings.HasPrefix(fault, "silent") {
		time.Sleep(time.Minute)
	}
}

func expectEnded(t *testing.T, list string) {
	t.Helper()
	data, err := os.ReadFile(list)
	pids := strings.Fields(string(data))
	if len(pids) != 3 {
		t.Fatalf("the server listed %q: %v", pids, err)
	}
	// Elsewhere init reaps an orphan, a moment after its end.
	if runtime.GOOS != "linux" {
		time.Sleep(time.Second)
	}
	for _, text := range pids {
		if pid, _ := strconv.Atoi(text); syscall.Kill(pid, 0) == nil {
			t.Errorf("process %d is left", pid)
		}
	}
}

func TestScriptThatCannotRun(t *testing.T) {
	t.Parallel()
	for archive, says := range map[string]string{
		"-- s.sh --\n#!/bin/sh\n":                                "is not executable",
		"exec: s.sh\n-- s.sh --\n#!/no/such/shell\n":             "the interpreter",
		"exec: s.sh\nencode: s.sh crlf\n-- s.sh --\n#!/bin/sh\n": "CRLF",
		"exec: s.sh\n-- s.sh --\necho\n":                         "has no #! line",
	} {
		setup{entry: object{"command": "./s.sh"}, archive: archive}.probe(t).expect(t,
			probe.Failed, "error server-start-failed", says)
	}
}

func TestStreamsAreSockets(t *testing.T) {
	t.Parallel()
	const script = "-- s.sh --\n[ -S /dev/stdin ] && [ -S /dev/stdout ] && echo sockets >&2\n"
	setup{entry: object{"command": "sh", "args": []string{"s.sh"}}, archive: script}.probe(t).
		expect(t, probe.Failed, "error server-exits", `stderr has "sockets"`)
}

func TestOwnPathFindsTheCommand(t *testing.T) {
	setup{
		entry:   object{"command": "notes", "env": object{"PATH": "@ROOT@/project/bin"}},
		archive: "exec: bin/notes\n-- bin/notes --\n#!/bin/sh\necho found >&2\n",
	}.probe(t).expect(t, probe.Failed, "error server-exits", `stderr has "found"`)
}

func TestHeadersHelper(t *testing.T) {
	t.Parallel()
	server := newWebServer(t, "wants token")
	entry := func(helper string) object {
		return object{"type": "http", "url": server.URL + "/mcp",
			"headers": object{"authorization": "old"}, "headersHelper": helper}
	}
	setup{entry: entry(`echo "{\"Authorization\": \"Bearer $CLAUDE_CODE_MCP_SERVER_NAME\"}"`)}.probe(t).expect(t,
		probe.Connected, "", "")
	for helper, says := range map[string]string{"exit 4": "exit status 4",
		"echo hunter2hunter2": "does not print a JSON object"} {
		result := setup{entry: entry(helper)}.probe(t)
		result.expect(t, probe.Failed, "warning server-headers-helper-fails, error server-unreachable", says)
		if strings.Contains(result.messages(), "hunter2") {
			t.Errorf("the helper's output is shown: %s", result.messages())
		}
	}
}
