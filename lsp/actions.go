package lsp

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"mcplint/lint"
	"mcplint/lint/config"
	"mcplint/lint/fix"
	"mcplint/lint/syntax/sliceutil"
)

// maxFindingsInMenu bounds the menu where a line or a selection has thousands of findings.
const maxFindingsInMenu = 50

func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) ([]protocol.CommandOrCodeAction, error) {
	path, asked := pathOf(params.TextDocument.URI), params.Context
	var offered []*protocol.CodeAction
	if asksFor(asked.Only, protocol.CodeActionKindQuickFix) {
		s.rereadTargets(s.marksNear(s.marks(path), params.Range))
		offered = s.quickFixes(ctx, s.marksNear(s.marks(path), params.Range))
	}
	// An automatic request only decides whether to show the light bulb, so skip the slow fix-all.
	isWanted := len(asked.Only) > 0 || asked.TriggerKind != protocol.CodeActionTriggerKindAutomatic
	if isWanted && asksFor(asked.Only, fixAllKind) {
		offered = append(offered, s.fixAll(ctx, path))
	}
	if ctx.Err() != nil {
		return nil, protocol.ErrRequestCancelled
	}
	actions := []protocol.CommandOrCodeAction{}
	for _, action := range offered {
		if action != nil {
			actions = append(actions, action)
		}
	}
	return actions, nil
}

func asksFor(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(family protocol.CodeActionKind) bool {
		return family == "" || strings.HasPrefix(string(kind)+".", string(family)+".")
	})
}

// marksNear returns the marks that touch the range or, if there are none, those on its lines.
func (s *server) marksNear(marks []mark, asked protocol.Range) []mark {
	precedes := func(a, b protocol.Position) bool {
		return a.Line < b.Line || a.Line == b.Line && a.Character < b.Character
	}
	var touching, beside []mark
	for _, mark := range marks {
		switch at := s.placeRange(mark.at); {
		case !precedes(at.End, asked.Start) && !precedes(asked.End, at.Start):
			touching = append(touching, mark)
		case at.End.Line >= asked.Start.Line && at.Start.Line <= asked.End.Line:
			beside = append(beside, mark)
		}
	}
	if touching == nil {
		touching = beside
	}
	return touching[:min(len(touching), maxFindingsInMenu)]
}

// rereadTargets rereads the files that the marks' fixes would change. An edit to a closed file carries no version, so
// one based on old text would land in the wrong place, and not every editor reports changes on disk.
func (s *server) rereadTargets(marks []mark) {
	for _, mark := range marks {
		for _, offered := range [...]*lint.Fix{mark.finding.Fix, fix.TurnOff(mark.finding)} {
			for _, change := range orZero(offered).Changes {
				s.workspace.DiskChanged(change.Path, change.Op == lint.Create)
			}
		}
	}
	s.refresh()
	s.publish()
}

// quickFixes lists the actions that fix the findings, then those that silence them, then those that explain them. An
// entry may be nil.
func (s *server) quickFixes(ctx context.Context, marks []mark) []*protocol.CodeAction {
	findings := sliceutil.Map(marks, func(mark mark) *lint.Finding { return mark.finding })
	seen := map[*lint.Rule]bool{}
	var fixing, silencing, explaining []*protocol.CodeAction
	for i, tried := range s.workspace.Try(ctx, findings) {
		mark, finding := marks[i], findings[i]
		fixing = append(fixing, s.fixAction(mark, tried), s.createScriptAction(mark))
		silencing = append(silencing, s.fixAction(mark, s.declineIfConfigInvalid(finding, fix.Ignore(finding))))
		if !seen[finding.Rule] {
			seen[finding.Rule] = true
			silencing = append(silencing, s.fixAction(mark, s.declineIfConfigInvalid(finding, fix.TurnOff(finding))))
			explaining = append(explaining, s.showRuleAction(mark))
		}
	}
	return slices.Concat(fixing, silencing, explaining)
}

// declineIfConfigInvalid declines a fix that adds to an invalid .mcplint.yaml, where the entry would have no effect.
func (s *server) declineIfConfigInvalid(finding *lint.Finding, silence *lint.Fix) *lint.Fix {
	if silence == nil || silence.Changes[0].Op != lint.Create || s.invalidConfig(finding.Path()) == "" {
		return silence
	}
	return silence.Decline(config.FileName + " has a mistake; mend that first")
}

func (s *server) newAction(mark mark, title string) *protocol.CodeAction {
	first, size := utf8.DecodeRuneInString(title)
	return &protocol.CodeAction{
		Title:       string(unicode.ToUpper(first)) + title[size:],
		Kind:        new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{s.diagnostic(mark)},
	}
}

// fixAction turns a fix into an action, and nil into nil. A fix that cannot be applied is shown with the reason.
func (s *server) fixAction(mark mark, offered *lint.Fix) *protocol.CodeAction {
	if offered == nil {
		return nil
	}
	action := s.newAction(mark, offered.Title)
	switch reason := s.whyUnavailable(offered); {
	case reason == "" && needsDisk(offered):
		action.Command = commandOn(mark.finding, action.Title, fixOnDiskCommand)
	case reason == "":
		action.Edit = s.workspaceEdit(offered.Changes)
		action.Command = s.saveHiddenFiles(mark.at.Path(), offered.Changes)
	case s.editor.disabledActions:
		action.Disabled.Reason = reason
		return action
	default:
		action.Title = "Cannot " + offered.Title + ": " + reason
		action.Command = newCommand(action.Title, showMessageCommand, action.Title)
		return action
	}
	action.IsPreferred = new(offered.CanApplySafely())
	return action
}
