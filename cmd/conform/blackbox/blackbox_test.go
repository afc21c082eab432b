package blackbox

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"mcplint/cmd/conform/input"
)

func TestStandInAsksForEachCallOnce(t *testing.T) {
	model := &standIn{root: "/scratch", calls: []string{`Read {"file_path":"@ROOT@/a"}`}}
	for _, turn := range []struct{ request, want string }{
		{`{"system": "a title"}`, "end_turn"},
		{`{"tools": [{}]}`, "/scratch/a"},
		{`{"tools": [{}], "system": "remember"}`, "end_turn"},
	} {
		reply := httptest.NewRecorder()
		model.routes().ServeHTTP(reply,
			httptest.NewRequest(http.MethodPost, "/v1/messages", strings.NewReader(turn.request)))
		if !strings.Contains(reply.Body.String(), turn.want) {
			t.Errorf("to %s: %s", turn.request, reply.Body)
		}
	}
	got := model.facts(input.Input{}.With(input.Asks, "sent remember", "sent a title"))
	if !slices.Equal(got, input.Facts{"sent remember"}) {
		t.Errorf("got %q", got)
	}
}

func TestReadEvents(t *testing.T) {
	var events []event
	if err := json.Unmarshal([]byte(`[
		{"type": "system", "subtype": "hook_response", "stdout": "word\n"},
		{"type": "user", "message": {"content": [{"tool_use_id": "toolu_0", "is_error": true, "content": "This command requires approval"}]}},
		{"type": "user", "message": {"content": [{"tool_use_id": "toolu_1", "is_error": true, "content": "Permission has been denied."}]}},
		{"type": "user", "message": {"content": [{"tool_use_id": "toolu_2", "is_error": true, "content": "Exit code 127"}]}},
		{"type": "result", "permission_denials": [{"tool_use_id": "toolu_0"}, {"tool_use_id": "toolu_1"}]}
	]`), &events); err != nil {
		t.Fatal(err)
	}
	var got input.Facts
	readEvents(&got, events, []string{"A", "B", "C"})
	if want := (input.Facts{"hook word", "call A prompts", "call B denied", "call C runs"}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
