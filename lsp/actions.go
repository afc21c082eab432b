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
)

// maxFindingsInMenu bounds the menu where a line or a selection has thousands of findings.
const maxFindingsInMenu = 50

func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) ([]protocol.CommandOrCodeAction, error) {
	path, asked := pathOf(params.TextDocument.URI), params.Context
	var offered []*protocol.CodeAction
	if asksFor(asked.Only, protocol.CodeActionKindQuickFix) {
		s.rereadTargets(s.near(s.marks(path), params.Range))
		offered = s.quickFixes(ctx, s.near(s.marks(path), params.Range))
	}
	// An editor that only wants to know whether to show its light bulb need not wait for all the rounds.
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

// near chooses the marks that touch the range or, if none does, those on its lines.
func (s *server) near(marks []mark, asked protocol.Range) []mark {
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

// rereadTargets catches up with the files that the marks' actions would change. An edit to a closed file names no
// version, so one made for an older text would land in the wrong place; and not every editor watches the disk.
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

// quickFixes lists what mends the findings, then what silences them, then what explains them. An entry may be nil.
func (s *server) quickFixes(ctx context.Context, marks []mark) []*protocol.CodeAction {
	findings := make([]*lint.Finding, len(marks))
	for i, mark := range marks {
		findings[i] = mark.finding
	}
	seen := map[*lint.Rule]bool{}
	var mending, silencing, explaining []*protocol.CodeAction
	for i, tried := range s.workspace.Try(ctx, findings) {
		mark, finding := marks[i], findings[i]
		mending = append(mending, s.fixAction(mark, tried), s.createScriptAction(mark))
		silencing = append(silencing, s.fixAction(mark, s.unlessConfigIsRefused(finding, fix.Ignore(finding))))
		if !seen[finding.Rule] {
			seen[finding.Rule] = true
			silencing = append(silencing, s.fixAction(mark, s.unlessConfigIsRefused(finding, fix.TurnOff(finding))))
			explaining = append(explaining, s.showRuleAction(mark))
		}
	}
	return slices.Concat(mending, silencing, explaining)
}

// unlessConfigIsRefused declines to add to a .mcplint.yaml that has a fault, where an entry would silence nothing.
func (s *server) unlessConfigIsRefused(finding *lint.Finding, silence *lint.Fix) *lint.Fix {
	if silence == nil || silence.Changes[0].Op != lint.Create || s.refusedConfig(finding.Path()) == "" {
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

// fixAction offers a fix, which may be nil. One that cannot be made is shown with the reason.
func (s *server) fixAction(mark mark, offered *lint.Fix) *protocol.CodeAction {
	if offered == nil {
		return nil
	}
	action := s.newAction(mark, offered.Title)
	switch reason := s.whyNot(offered); {
	case reason == "" && needsDisk(offered):
		action.Command = commandOn(mark.finding, action.Title, fixOnDiskCommand)
	case reason == "":
		action.Edit = s.workspaceEdit(offered.Changes)
		action.Command = s.saveOutOfSight(mark.at.Path(), offered.Changes)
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
