package probe_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"mcplint/lint/probe"
)

// TestRealServers needs the folder that .ci/real-servers fills.
func TestRealServers(t *testing.T) {
	dir := os.Getenv("MCPLINT_REAL_SERVERS")
	if dir == "" {
		t.Skip("run .ci/real-servers")
	}
	script := func(name string) string {
		return filepath.Join(dir, "node_modules", "@modelcontextprotocol", name, "dist", "index.js")
	}
	loopback, _ := filepath.Abs("testdata/loopback.cjs")
	everything := []string{"node", "--require", loopback, script("server-everything")}
	goSDK := []string{filepath.Join(dir, "gosdk")}
	for _, test := range []struct {
		name, transport, path string
		words                 []string
	}{
		{"everything", "stdio", "", append(everything, "stdio")},
		{"everything", "http", "/mcp", append(everything, "streamableHttp")},
		{"everything", "sse", "/sse", append(everything, "sse")},
		{"filesystem", "stdio", "", []string{"node", script("server-filesystem"), t.TempDir()}},
		{"go", "stdio", "", goSDK},
		{"go, slow to start", "stdio", "", []string{"sh", "-c", `sleep 4; exec "$0"`, goSDK[0]}},
		{"go", "http", "/mcp", goSDK},
		{"go", "http", "/stateless", goSDK},
		{"go", "sse", "/sse", goSDK},
	} {
		t.Run(test.name+" "+test.transport+test.path, func(t *testing.T) {
			entry := object{"command": test.words[0], "args": test.words[1:]}
			if test.transport != "stdio" {
				entry = object{"type": test.transport, "url": "http://" + listen(t, test.words) + test.path}
			}
			for _, flags := range []string{"", "flags: --claude-version 2.1.240\n"} {
				result := setup{entry: entry, archive: flags}.probe(t)
				result.expect(t, probe.Connected, "", "")
				if len(result.Tools) == 0 {
					t.Error("it has no tools")
				}
				t.Log(len(result.Tools), "tools of", result.Tokens(),
					"tokens after", result.StartTime, strings.TrimSpace(flags))
			}
		})
	}
}

// listen starts a server on a free port of the loopback interface, and waits until it listens.
func listen(t *testing.T, words []string) (address string) {
	free, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	address = free.Addr().String()
	_ = free.Close()
	server := exec.CommandContext(t.Context(), words[0], words[1:]...)
	server.Env = []string{"PORT=" + strconv.Itoa(free.Addr().(*net.TCPAddr).Port)}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	for deadline := time.Now().Add(longTimeout); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			_ = conn.Close()
			return address
		}
	}
	t.Fatal("the server does not listen")
	return ""
}
