// Package suite runs inputs through a release of Claude Code and through mcplint, and compares the results.
package suite

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mcplint/cmd/conform/blackbox"
	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/release"
	"mcplint/schema"
)

// Oracle runs inputs on one release, and caches the answers.
type Oracle struct {
	Version schema.Version
	// Sessions counts the starts of Claude Code.
	Sessions int

	observe func(context.Context, []input.Input) ([]input.Facts, error)
	answers map[string]input.Facts
	// path is where the answers are kept between runs, or "".
	path string
}

// Open makes an Oracle, which installs the release on the first cache miss. With remember, the cache is kept in the
// store.
func Open(store release.Store, version schema.Version, remember bool) (*Oracle, error) {
	o := &Oracle{Version: version, answers: map[string]input.Facts{}}
	o.observe = func(ctx context.Context, batch []input.Input) ([]input.Facts, error) {
		claude, err := store.Claude(ctx, version)
		if err != nil {
			return nil, err
		}
		return blackbox.Observe(ctx, claude, batch)
	}
	if !remember {
		return o, nil
	}
	o.path = filepath.Join(string(store), "answers", version.String()+".json")
	data, err := os.ReadFile(o.path)
	if errors.Is(err, fs.ErrNotExist) {
		return o, os.MkdirAll(filepath.Dir(o.path), 0o777)
	}
	return o, errors.Join(err, json.Unmarshal(data, &o.answers))
}

// Ask gives the facts of each input, from as few sessions as can be.
func (o *Oracle) Ask(ctx context.Context, inputs ...input.Input) ([]input.Facts, error) {
	var open []input.Input
	for _, in := range inputs {
		if o.answers[in.Hash()] == nil {
			open = append(open, in)
		}
	}
	for _, batch := range input.Batches(open) {
		if err := o.learn(ctx, batch); err != nil {
			return nil, errors.Join(err, o.save())
		}
	}
	answers := make([]input.Facts, len(inputs))
	for i, in := range inputs {
		answers[i] = o.answers[in.Hash()]
	}
	if len(open) == 0 {
		return answers, nil
	}
	return answers, o.save()
}

// askAlone gives an input a session of its own, which starts with its files in place.
func (o *Oracle) askAlone(ctx context.Context, in input.Input) (input.Facts, error) {
	if err := o.learn(ctx, []input.Input{in}); err != nil {
		return nil, err
	}
	return o.answers[in.Hash()], nil
}

func (o *Oracle) learn(ctx context.Context, batch []input.Input) error {
	o.Sessions++
	answers, err := o.observe(ctx, batch)
	if err != nil {
		return fmt.Errorf("%s, on %q and %d more: %w", o.Version, batch[0].Get(input.About), len(batch)-1, err)
	}
	if half := len(batch) / 2; half > 0 && slices.Contains(answers[0], input.Ended) {
		return errors.Join(o.learn(ctx, batch[:half]), o.learn(ctx, batch[half:]))
	}
	for i, in := range batch {
		o.answers[in.Hash()] = answers[i]
	}
	return nil
}

func (o *Oracle) save() error {
	if o.path == "" {
		return nil
	}
	// Another run may be reading the file.
	draft := fmt.Sprint(o.path, ".", os.Getpid())
	return errors.Join(os.WriteFile(draft, []byte(input.JSON(o.answers)), 0o666), os.Rename(draft, o.path))
}
