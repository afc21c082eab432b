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

// wordHook names the handlers of one action.
func wordHook(facts ...*effect.Fact) string {
	return "a " + facts[0].Name + " hook" + wordOwner(facts[0]) + wordTriggers(facts)
}

func wordOwner(fact *effect.Fact) string {
	if fact.Owner == "" {
		return ""
	}
	return " of " + name(fact.Owner)
}

func wordTriggers(facts []*effect.Fact) string {
	var triggers []string
	for _, fact := range facts {
		trigger := cmp.Or(conditionOf(fact), effect.CanonicalMatcher(fact.Handler.Group))
		if trigger == "" {
			return ""
		}
		triggers = append(triggers, trigger)
	}
	return " on " + names(triggers)
}

func wordSubjects(subjects []string) string {
	if slices.Contains(subjects, "*") {
		return "everything"
	}
	return names(subjects)
}

func wordAction(handler *claude.Handler) string {
	switch handler.Type {
	case schema.HTTPHandler:
		return "sends the event to " + actionShown(handler)
	case schema.MCPToolHandler:
		return "calls " + actionShown(handler)
	case schema.PromptHandler, schema.AgentHandler:
		return "asks a model " + actionShown(handler)
	}
	return "runs " + actionShown(handler)
}

func actionShown(handler *claude.Handler) string {
	switch handler.Type {
	case schema.CommandHandler:
		return commandOf(handler.Node)
	case schema.HTTPHandler:
		return code(secret.Scalar(handler.Field("url")))
	}
	return name(doc.Quote(secret.Mask(handler.Action())))
}
