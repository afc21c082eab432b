package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/predict"
	"mcplint/schema"
)

// Change is an input that one release treats otherwise than the release before it.
type Change struct {
	Input         input.Input
	Before, After schema.Version
	Gained, Lost  input.Facts
}

// Ask gives a release's facts for each input.
type Ask func(schema.Version, []input.Input) ([]input.Facts, error)

// Bisect finds, oldest first, where the answers change within releases. All inputs are halved together,
// so each release is asked once. A change that is undone between two releases that are asked stays hidden.
func Bisect(releases []schema.Version, inputs []input.Input, ask Ask, found func(Change) error) error {
	first, err := ask(releases[0], inputs)
	if err != nil {
		return err
	}
	last, err := ask(releases[len(releases)-1], inputs)
	if err != nil {
		return err
	}
	return bisection{ask, found}.narrow(releases, inputs, first, last)
}

type bisection struct {
	ask   Ask
	found func(Change) error
}

func (b bisection) narrow(releases []schema.Version, inputs []input.Input, first, last []input.Facts) error {
	var open []input.Input
	var before, after []input.Facts
	for i, in := range inputs {
		if !slices.Equal(first[i], last[i]) {
			open = append(open, in)
			before = append(before, first[i])
			after = append(after, last[i])
		}
	}
	if len(releases) <= 2 || len(open) == 0 {
		for i, in := range open {
			err := b.found(Change{in, releases[0], releases[1], after[i].Minus(before[i]), before[i].Minus(after[i])})
			if err != nil {
				return err
			}
		}
		return nil
	}
	half := midpoint(len(releases))
	middle, err := b.ask(releases[half], open)
	if err != nil {
		return err
	}
	if err := b.narrow(releases[:half+1], open, before, middle); err != nil {
		return err
	}
	return b.narrow(releases[half:], open, middle, after)
}

// midpoint cuts at a power of two, so that runs from one first release ask the same ones and reuse their answers.
func midpoint(count int) int {
	half := 1
	for half*2 < count-1 {
		half *= 2
	}
	return half
}

// Describe describes the change, and says whether mcplint's model has the same change at the same release.
func (c Change) Describe(ctx context.Context) (string, error) {
	before, err := predict.Predict(ctx, c.Input, c.Before)
	if err != nil {
		return "", err
	}
	after, err := predict.Predict(ctx, c.Input, c.After)
	model := "not in the model"
	if slices.Equal(after.Facts.Minus(before.Facts), c.Gained) &&
		slices.Equal(before.Facts.Minus(after.Facts), c.Lost) {
		model = "in the model"
	}
	return fmt.Sprintf("%s\t%s\t%s\t+[%s] -[%s]", c.After, model, c.Input.Get(input.About),
		strings.Join(c.Gained, "; "), strings.Join(c.Lost, "; ")), err
}
