package blackbox

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcplint/cmd/conform/input"
	"mcplint/lint/linttest"
)

const timeLimit = 3 * time.Minute

// scratch is the folder that holds project/ and home/.
type scratch struct {
	root    string
	program []string
}

func newScratch(program []string) (*scratch, error) {
	root, err := os.MkdirTemp("", "conform-")
	if err != nil {
		return nil, err
	}
	return &scratch{root, program}, input.LinkPlayer(root)
}

func (s *scratch) do(ctx context.Context, work job) (got answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	switch {
	case work.Args != nil:
		if err = s.prepare(work.Inputs[0]); err == nil {
			got.Output, err = s.output(ctx, work.Args)
		}
	case len(work.Inputs) > 1 && work.Inputs[0].Get(input.Share) == input.SharesByTurns:
		got.Facts, err = s.observeByTurns(ctx, work.Inputs)
	default:
		got.Facts, err = s.observeTogether(ctx, work.Inputs)
	}
	if errors.Is(err, errEnded) && ctx.Err() == nil {
		return answer{Facts: slices.Repeat([]input.Facts{{input.Ended}}, len(work.Inputs))}, nil
	}
	return got, err
}

// prepare unpacks an input, marks its project as trusted and switches its dormant servers off.
func (s *scratch) prepare(in input.Input) error {
	unpacked, err := linttest.Unpack(s.root, in.String())
	if err != nil {
		return err
	}
	path := unpacked.Path("~/.claude.json")
	var state any
	if data, err := os.ReadFile(path); err == nil && !json.Valid(data) {
		return nil
	} else if err == nil {
		_ = json.Unmarshal(data, &state) // It is valid.
	}
	dormant := []any{}
	for _, name := range in.All(input.Dormant) {
		dormant = append(dormant, name)
	}
	project := map[string]any{"hasTrustDialogAccepted": true, "disabledMcpServers": dormant}
	state = input.Merge(state, map[string]any{"projects": map[string]any{unpacked.Path("."): project}})
	return os.WriteFile(path, []byte(input.JSON(state)), 0o600)
}

func (s *scratch) command(ctx context.Context, args ...string) *exec.Cmd {
	path := "/usr/local/bin:/usr/bin:/bin"
	if node, err := exec.LookPath("node"); err == nil {
		path = filepath.Dir(node) + ":" + path
	}
	command := exec.CommandContext(ctx, s.program[0], slices.Concat(s.program[1:], args)...)
	command.Dir, command.WaitDelay = filepath.Join(s.root, "project"), time.Second
	command.Env = []string{
		"PATH=" + path, "HOME=" + filepath.Join(s.root, "home"), "TERM=dumb",
		"DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
	return command
}

// output is what the program prints, whatever it exits with.
func (s *scratch) output(ctx context.Context, args []string) (string, error) {
	out, err := s.command(ctx, args...).CombinedOutput()
	didNotRun := err != nil && !errors.As(err, new(*exec.ExitError))
	if didNotRun || ctx.Err() != nil {
		return "", errors.Join(err, ctx.Err())
	}
	return strings.ReplaceAll(string(out), s.root+"/", ""), nil
}
