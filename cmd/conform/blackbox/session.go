package blackbox

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"mcplint/cmd/conform/input"
)

var errEnded = errors.New("the session ended")

type object = map[string]any

// session is a running Claude Code, driven over the line protocol of its Agent SDK.
type session struct {
	command *exec.Cmd
	stdin   io.Writer
	stdout  *bufio.Reader
	stderr  bytes.Buffer
	// events are all that it has printed.
	events []event
}

type event struct {
	Type, Subtype string
	Refused       []struct {
		ToolUseID string `json:"tool_use_id"`
	} `json:"permission_denials"`
	Response struct {
		Error    string
		Response json.RawMessage
	}
	Message        json.RawMessage
	Stdout         string
	Tools          []string
	PermissionMode string
	Plugins        []struct{ Name string }
	PluginErrors   []struct{ Plugin string } `json:"plugin_errors"`
}

func (s *scratch) start(ctx context.Context, in input.Input) (*session, error) {
	args := []string{
		"-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--include-hook-events",
	}
	for _, dir := range in.All(input.Plugin) {
		args = append(args, "--plugin-dir", dir)
	}
	if in.Get(input.Call) != "" {
		// Some releases start in another mode, which would approve calls by itself.
		args = append(args, "--permission-mode", "default")
	}
	if in.Get(input.Quiet) != "" {
		args = append(args, "--settings", `{"disableAllHooks": true}`)
	}
	live := &session{command: s.command(ctx, args...)}
	live.command.Env = append(live.command.Env, "ANTHROPIC_BASE_URL=http://"+input.StandIn,
		"ANTHROPIC_API_KEY=stand-in")
	live.command.Stderr = &live.stderr
	stdout, err := live.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if live.stdin, err = live.command.StdinPipe(); err != nil {
		return nil, err
	}
	live.stdout = bufio.NewReader(stdout)
	return live, live.command.Start()
}

func (s *session) stop() {
	_ = s.command.Process.Kill() // It may have ended by itself.
	_ = s.command.Wait()
}

func (s *session) send(message object) {
	fmt.Fprintln(s.stdin, input.JSON(message)) // The next read reports a session that has ended.
}

// await reads up to an event of that type.
func (s *session) await(eventType string) (event, error) {
	for {
		line, err := s.stdout.ReadBytes('\n')
		if err != nil {
			s.stop()
			return event{}, fmt.Errorf("%w: %s", errEnded, s.stderr.Bytes())
		}
		var next event
		_ = json.Unmarshal(line, &next) // Other events use the same keys for other types; what fits is still read.
		s.events = append(s.events, next)
		if next.Type == eventType {
			return next, nil
		}
	}
}

func (s *session) request(subtype string, reply any) error {
	s.send(object{"type": "control_request", "request_id": subtype, "request": object{"subtype": subtype}})
	got, err := s.await("control_response")
	if err != nil {
		return err
	}
	if got.Response.Error != "" {
		return fmt.Errorf("%s: %s", subtype, got.Response.Error)
	}
	return json.Unmarshal(got.Response.Response, reply)
}

func (s *session) prompt() error {
	s.send(object{"type": "user", "message": object{"role": "user", "content": "go"}})
	_, err := s.await("result")
	return err
}
