package blackbox

import (
	"context"
	"errors"
	"os"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/lint/linttest"
)

// observeTogether starts one session on all the inputs at once.
func (s *scratch) observeTogether(ctx context.Context, inputs []input.Input) ([]input.Facts, error) {
	packed := input.Pack(inputs)
	if err := s.prepare(packed); err != nil {
		return nil, err
	}
	for _, line := range packed.All(input.Setup) {
		if _, err := s.output(ctx, strings.Fields(line)); err != nil {
			return nil, err
		}
	}
	facts, err := s.observe(ctx, packed)
	answers := make([]input.Facts, len(inputs))
	for i, in := range inputs {
		answers[i] = in.Pick(facts)
	}
	return answers, err
}

func (s *scratch) observe(ctx context.Context, in input.Input) (input.Facts, error) {
	model := &standIn{root: s.root, calls: in.All(input.Call)}
	server, err := model.listen()
	if err != nil {
		return nil, err
	}
	defer server.Close()
	live, err := s.start(ctx, in)
	if err != nil {
		return nil, err
	}
	defer live.stop()
	var facts input.Facts
	readServers := func(facts *input.Facts) error { return live.readServers(facts, 0) }
	if in.Get(input.Share) == input.SharesServers {
		err := errors.Join(live.readDefinitions(&facts), live.readServers(&facts, settleTime))
		return facts, err
	}
	for _, read := range []func(*input.Facts) error{live.readDefinitions, readServers, live.readSettings} {
		if err := read(&facts); err != nil {
			return nil, err
		}
	}
	if in.Get(input.Quiet) != "" || in.Get(input.Share) == input.SharesByTurns {
		return facts, nil
	}
	if err := live.prompt(); err != nil {
		return nil, err
	}
	readEvents(&facts, live.events, model.calls)
	return append(facts, model.facts(in)...), nil
}

// observeByTurns starts one session without settings, and has it read those of each input in turn.
func (s *scratch) observeByTurns(ctx context.Context, inputs []input.Input) ([]input.Facts, error) {
	if err := s.prepare(input.Input{}); err != nil {
		return nil, err
	}
	// With its hooks off, the session runs nothing that it finds in the files.
	live, err := s.start(ctx, input.Input{}.WithFlag(input.Quiet, true))
	if err != nil {
		return nil, err
	}
	defer live.stop()
	if err := live.readDefinitions(new(input.Facts)); err != nil {
		return nil, err
	}
	answers := make([]input.Facts, len(inputs))
	for i, in := range inputs {
		if answers[i], err = s.takeTurn(live, in); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

func (s *scratch) takeTurn(live *session, in input.Input) (input.Facts, error) {
	unpacked, err := linttest.Unpack(s.root, in.String())
	if err != nil {
		return nil, err
	}
	var facts input.Facts
	if err := live.readSettings(&facts); err != nil {
		return nil, err
	}
	for _, file := range in.Files {
		if err := os.Remove(unpacked.Path(file.Name)); err != nil {
			return nil, err
		}
	}
	return in.Pick(facts), nil
}
