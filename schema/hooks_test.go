package schema

import (
	"slices"
	"testing"
)

func TestEveryEventHasOneField(t *testing.T) {
	var names []string
	for i := range events {
		names = append(names, events[i].Name)
	}
	if !slices.Equal(names, EventNames()) {
		t.Errorf("events %v\nfields %v", names, EventNames())
	}
}

// The rules take the first field of a variant as the one that implies its type.
func TestHandlerVariantsStartWithARequiredField(t *testing.T) {
	for _, variant := range HookHandler.Variants {
		if !variant.Fields[0].Required {
			t.Errorf("%v starts with the optional %s", variant.Tags, variant.Fields[0].Name)
		}
	}
}
