package review

import (
	"cmp"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// describeHook names the handlers of one action.
func describeHook(facts ...*effect.Fact) string {
	return "a " + facts[0].Name + " hook" + describeOwner(facts[0]) + describeTriggers(facts)
}

func describeOwner(fact *effect.Fact) string {
	if fact.Owner == "" {
		return ""
	}
	return " of " + asName(fact.Owner)
}

func describeTriggers(facts []*effect.Fact) string {
	var triggers []string
	for _, fact := range facts {
		trigger := cmp.Or(fact.Handler.Condition(), effect.CanonicalMatcher(fact.Handler.Group))
		if trigger == "" {
			return ""
		}
		triggers = append(triggers, trigger)
	}
	return " on " + asNames(triggers)
}

func describeSubjects(subjects []string) string {
	if slices.Contains(subjects, "*") {
		return "everything"
	}
	return asNames(subjects)
}

func describeAction(handler *claude.Handler) string {
	switch handler.Type {
	case schema.HTTPHandler:
		return "sends the event to " + shownAction(handler)
	case schema.MCPToolHandler:
		return "calls " + shownAction(handler)
	case schema.PromptHandler, schema.AgentHandler:
		return "asks a model " + shownAction(handler)
	}
	return "runs " + shownAction(handler)
}

func shownAction(handler *claude.Handler) string {
	switch handler.Type {
	case schema.CommandHandler:
		return commandOf(handler.Node)
	case schema.HTTPHandler:
		return asCode(secret.Scalar(handler.Field("url")))
	}
	return asName(doc.Quote(secret.Mask(handler.Action())))
}
