package clients

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"mcplint/cmd/conform/release"
)

// program is how a client is installed, and made to load a project without an account.
type program struct {
	// path leads from the package's folder to what is started.
	id, npm, version, path string
	// trust is the file of the home folder that trusts the project, and its text.
	trust [2]string
	// load starts the servers and lists the skills. An error of exit means that the client refuses to start.
	load func(s *sandbox) (output string, err error)
}

var programs = [...]program{
	{
		"codex", "@openai/codex", "0.177.4", "../codex-linux-*/vendor/*/bin/codex",
		[2]string{".codex/config.toml", "[projects.%q]\ntrust_level = \"trusted\"\n"},
		func(s *sandbox) (string, error) {
			if output, err := s.run("mcp", "list"); err != nil {
				return output, err
			}
			return s.call([]string{"app-server"}, false, "initialize",
				`{"clientInfo": {"name": "conform", "version": "1"}}`,
				"skills/list", `{"cwds": ["#DIR"]}`, "thread/start", `{"cwd": "#DIR"}`, "mcpServerStatus/list",
				`{"threadId": "#THREAD"}`)
		},
	},
	{
		"gemini", "@google/gemini-cli", "0.72.0", "bundle/gemini.js",
		[2]string{".gemini/trustedFolders.json", `{%q: "TRUST_FOLDER"}`},
		func(s *sandbox) (string, error) { return s.run("skills", "list") },
	},
	{
		"copilot", "@github/copilot", "1.0.102", "../copilot-linux-*/copilot",
		[2]string{".copilot/config.json", `{"trustedFolders": [%q]}`},
		func(s *sandbox) (string, error) {
			const session = `{"sessionId": "6f1c2a52-5f0e-4c59-9d55-0b1f6c1f7a10"`
			return s.call([]string{"--headless", "--no-auto-update", "--stdio"}, true,
				"skills.discover", `{"projectPaths": ["#DIR"]}`, "hooks.discover", `{"projectPaths": ["#DIR"]}`,
				"session.create", session+`, "workingDirectory": "#DIR", "enableConfigDiscovery": true}`,
				"session.mcp.list", session+"}")
		},
	},
	{
		"opencode", "opencode-ai", "1.19.5", "../opencode-linux-*/bin/opencode", [2]string{"unused", "%s"},
		func(s *sandbox) (string, error) {
			if output, err := s.run("mcp", "list"); err != nil {
				return output, err
			}
			return s.run("debug", "skill")
		},
	},
}

// Install fetches a client from its makers' package if need be, and returns the path of its program.
func Install(ctx context.Context, store release.Store, id string) (string, error) {
	known, err := find(id)
	if err != nil {
		return "", err
	}
	dir, err := store.Package(ctx, known.npm, known.version)
	found, _ := filepath.Glob(filepath.Join(dir, known.path))
	if len(found) == 0 {
		return "", errors.Join(err, errors.New(known.npm+" has no program for this system"))
	}
	return found[0], nil
}

func find(id string) (*program, error) {
	for i := range programs {
		if programs[i].id == id {
			return &programs[i], nil
		}
	}
	return nil, fmt.Errorf("the client %q cannot be run", id)
}

// sandbox runs a client in the project below root, with a scratch home and next to no variables.
type sandbox struct {
	ctx           context.Context
	program, root string
}

func environment(root string) []string {
	node, _ := exec.LookPath("node") // only Gemini CLI needs it, and says so
	return []string{
		"PATH=" + root + "/bin:" + filepath.Dir(node) + ":/usr/bin:/bin", "HOME=" + root + "/home",
		"TMPDIR=" + root + "/bin", "TERM=dumb",
		"DEMO_VALUE=value", "DEMO_TOKEN=token", "API_OUTER=outer",
	}
}

func (s *sandbox) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(s.ctx, s.program, args...)
	command.Dir, command.Env, command.WaitDelay = s.root+"/project", environment(s.root), time.Second
	return command
}

// run writes to a file, since a client may end before a pipe has taken all of a long output.
func (s *sandbox) run(args ...string) (string, error) {
	file, err := os.CreateTemp(s.root, "output")
	if err != nil {
		return "", err
	}
	defer file.Close()
	command := s.command(args...)
	command.Stdout, command.Stderr = file, file
	err = command.Run()
	output, _ := os.ReadFile(file.Name())
	return string(output), err
}

// call sends methods with their parameters by JSON-RPC, each once the last is answered, and returns the answers.
func (s *sandbox) call(args []string, framed bool, calls ...string) (string, error) {
	command := s.command(args...)
	in, _ := command.StdinPipe() // these fail only once it has started
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		return "", err
	}
	defer func() { _, _ = command.Process.Kill(), command.Wait() }()
	answers, thread, reader := "", "", bufio.NewReader(out)
	for i := 0; i < len(calls); i += 2 {
		parameters := strings.NewReplacer("#DIR", command.Dir, "#THREAD", thread).Replace(calls[i+1])
		request := fmt.Sprintf("{\"jsonrpc\": \"2.0\", \"id\": %q, \"method\": %[1]q, \"params\": %s}\n", calls[i],
			parameters)
		if framed {
			request = fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(request), request)
		}
		_, _ = io.WriteString(in, request) // a client that is gone fails the read
		var reply struct {
			ID     any
			Result struct{ Thread struct{ ID string } }
		}
		for reply.ID != calls[i] {
			message, err := readMessage(reader, framed)
			if err != nil {
				return answers, err
			}
			answers += string(message)
			_ = json.Unmarshal(message, &reply) // other results have other forms
		}
		thread = reply.Result.Thread.ID
	}
	return answers, nil
}

func readMessage(reader *bufio.Reader, framed bool) ([]byte, error) {
	if !framed {
		return reader.ReadBytes('\n')
	}
	var length int
	if _, err := fmt.Fscanf(reader, "Content-Length: %d\r\n\r\n", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(reader, message)
	return message, err
}
