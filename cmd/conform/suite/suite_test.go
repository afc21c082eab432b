package suite

import (
	"context"
	"slices"
	"strings"
	"testing"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

// playing is a release that keeps a settings file unless it holds that word.
func playing(refused string) *Oracle {
	observe := func(_ context.Context, batch []input.Input) (answers []input.Facts, _ error) {
		for _, in := range batch {
			facts := input.Facts{}
			if len(in.Files) > 0 && !strings.Contains(string(in.Files[0].Data), refused) {
				facts.Add(input.SettingsLoad, "project")
			}
			answers = append(answers, facts)
		}
		return answers, nil
	}
	return &Oracle{Version: schema.Latest, observe: observe, answers: map[string]input.Facts{}}
}

func settings(text string) input.Input {
	return input.New("%s", text).With(input.Needs, "settings project").With(input.Share,
		input.SharesByTurns).File("project/.claude/settings.json", text)
}

func TestJudge(t *testing.T) {
	oracle := playing("verbose")
	inputs := []input.Input{settings(`{"fastMode": true}`), settings(`{"verbose": 1}`),
		settings(`{"fastMode": 1}`), settings(`{"fastMode": true, "verbose": true}`)}
	verdicts, err := oracle.Judge(t.Context(), inputs, 1)
	if err != nil {
		t.Fatal(err)
	}
	const fact = "settings project"
	for i, want := range [][]string{
		nil, nil, {onlyClaude + fact, falseAlarm + fact}, {onlyModel + fact, unreported + fact},
	} {
		if !slices.Equal(verdicts[i].Faults, want) {
			t.Errorf("%s: got %q", inputs[i].Get(input.About), verdicts[i].Faults)
		}
	}
	if oracle.Sessions != 2 {
		t.Errorf("one shared session and one retry took %d", oracle.Sessions)
	}
	if percent := Report(new(strings.Builder), verdicts); percent != 50 {
		t.Errorf("got %v%%", percent)
	}
	if small := oracle.Reduce(t.Context(), verdicts[3]); string(small.Files[0].Data) != "{\n  \"verbose\": true\n}" {
		t.Errorf("reduced to %s", small)
	}
}

// TestWrongRowFails keeps the answers and spoils the table.
func TestWrongRowFails(t *testing.T) {
	row := schema.FindSetting("verbose")
	defer func(right schema.Field) { *row = right }(*row)
	for _, loss := range []schema.Loss{schema.LosesFile, schema.LosesSilently} {
		row.BadType = loss
		verdicts, err := playing("verbose").Judge(t.Context(), []input.Input{settings(`{"verbose": 1}`)}, 0)
		if agrees := verdicts[0].Faults == nil; err != nil || agrees != (loss == schema.LosesFile) {
			t.Errorf("with loss %d: %q, %v", loss, verdicts[0].Faults, err)
		}
	}
}

func TestBisect(t *testing.T) {
	var releases []schema.Version
	for patch := range uint16(100) {
		releases = append(releases, schema.Version{Major: 2, Patch: patch})
	}
	since := map[string]uint16{"early": 1, "middle": 37, "twin": 37, "last": 99, "always": 0}
	var inputs []input.Input
	for name := range since {
		inputs = append(inputs, input.New("%s", name))
	}
	asked := map[schema.Version]int{}
	ask := func(version schema.Version, inputs []input.Input) ([]input.Facts, error) {
		asked[version]++
		answers := make([]input.Facts, len(inputs))
		for i, in := range inputs {
			if version.Patch >= since[in.Get(input.About)] {
				answers[i] = input.Facts{"holds"}
			}
		}
		return answers, nil
	}
	changes := 0
	err := Bisect(releases, inputs, ask, func(change Change) error {
		changes++
		if change.After.Patch != since[change.Input.Get(input.About)] || asked[change.After] != 1 {
			t.Errorf("%s changed at %s, which was asked %d times",
				change.Input.Get(input.About), change.After, asked[change.After])
		}
		return nil
	})
	if err != nil || changes != 4 || len(asked) > 20 {
		t.Errorf("%d changes from %d releases: %v", changes, len(asked), err)
	}
}
