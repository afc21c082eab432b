package suite

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"mcplint/cmd/conform/input"
	"mcplint/cmd/conform/predict"
)

// Verdict is the comparison on one input.
type Verdict struct {
	Input input.Input
	// Observed is what Claude Code did.
	Observed input.Facts
	predict.Prediction
	// Faults describe the disagreements.
	Faults []string
}

// The ways to disagree.
const (
	onlyModel  = "only mcplint has: "
	onlyClaude = "only Claude Code has: "
	falseAlarm = "a finding denies: "
	unreported = "no finding, though Claude Code loses: "
)

// builtIn asks what a session has without any configuration.
var builtIn = input.New("an empty project").WithFlag(input.Quiet, true).
	With(input.Asks, input.SkillLoads.Fact("*"), input.AgentLoads.Fact("*"))

// Losses are the facts that the input needs and Claude Code does not give it.
func (v *Verdict) Losses() input.Facts {
	return input.Facts(v.Input.All(input.Needs)).Minus(v.Observed)
}

// Judge compares mcplint with the release on each input. Of the inputs that disagree in a shared session,
// the first few are tried again alone.
func (o *Oracle) Judge(ctx context.Context, inputs []input.Input, retries int) ([]Verdict, error) {
	answers, err := o.Ask(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	// A prediction that runs a server mostly waits, so several are made at once.
	predictions, err := iter.Mapper[input.Input, predict.Prediction]{MaxGoroutines: 8}.MapErr(inputs,
		func(in *input.Input) (predict.Prediction, error) { return predict.Predict(ctx, *in, o.Version) })
	if err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(inputs))
	for i, in := range inputs {
		verdicts[i], err = o.judge(ctx, in, answers[i], predictions[i])
		if err == nil && verdicts[i].Faults != nil && in.Get(input.Share) != "" && retries > 0 {
			retries--
			verdicts[i], err = o.judgeAlone(ctx, in)
		}
		if err != nil {
			return nil, err
		}
	}
	return verdicts, o.save()
}

func (o *Oracle) judgeAlone(ctx context.Context, in input.Input) (Verdict, error) {
	observed, err := o.askAlone(ctx, in)
	if err != nil {
		return Verdict{}, err
	}
	prediction, err := predict.Predict(ctx, in, o.Version)
	if err != nil {
		return Verdict{}, err
	}
	return o.judge(ctx, in, observed, prediction)
}

func (o *Oracle) judge(
	ctx context.Context, in input.Input, observed input.Facts, prediction predict.Prediction,
) (Verdict, error) {
	if in.Get(input.Quiet) != "" {
		given, err := o.Ask(ctx, builtIn)
		if err != nil {
			return Verdict{}, err
		}
		observed, prediction.Facts, prediction.Lost = observed.Minus(given[0]), prediction.Facts.Minus(given[0]),
			prediction.Lost.Minus(given[0])
	}
	verdict := Verdict{Input: in, Observed: observed, Prediction: prediction}
	verdict.compare()
	return verdict, nil
}

func (v *Verdict) compare() {
	add := func(words string, facts input.Facts) {
		for _, fact := range facts {
			v.Faults = append(v.Faults, words+fact)
		}
	}
	add(onlyModel, v.Facts.Minus(v.Observed).Minus(v.Ignored))
	add(onlyClaude, v.Observed.Minus(v.Facts).Minus(v.Ignored))
	add(falseAlarm, slices.Compact(v.Lost.Among(v.Observed)))
	if len(v.Findings) == 0 {
		add(unreported, v.Losses().Minus(v.Ignored))
	}
}

// Reduce makes a disagreeing input as small as it can be while its first fault stays.
func (o *Oracle) Reduce(ctx context.Context, verdict Verdict) input.Input {
	// Any removed part is also "lost without a finding", so this kind of fault cannot guide the reduction.
	if len(verdict.Findings) == 0 && len(verdict.Faults) == len(verdict.Losses()) &&
		slices.Equal(verdict.Facts, verdict.Observed) {
		return verdict.Input
	}
	return input.Reduce(verdict.Input, func(smaller input.Input) bool {
		again, err := o.judgeAlone(ctx, smaller)
		return err == nil && slices.Contains(again.Faults, verdict.Faults[0])
	})
}
