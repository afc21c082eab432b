package lsp

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/source"
)

const (
	fixAllKind = protocol.CodeActionKindSourceFixAll + "." + name
	// maxFindingsInMenu bounds the menu where a line or a selection has thousands of findings.
	maxFindingsInMenu = 50
)

func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	path, asked := pathOf(params.TextDocument.URI), params.Context
	findings := s.workspace.Findings(path)
	actions := []protocol.CommandOrCodeAction{}
	if asksFor(asked.Only, protocol.CodeActionKindQuickFix) {
		near := s.near(findings, params.Range)
		for i, tried := range fix.Try(ctx, s.workspace.Session, near) {
			actions = s.offer(actions, near[i], tried)
		}
		// While a .mcplint.yaml is refused, an entry in it would silence nothing.
		for i := 0; i < len(near) && len(s.published.configFaults) == 0; i++ {
			actions = s.offer(actions, near[i], fix.Ignore(near[i]))
		}
	}
	// An editor that only wants to know whether to show its light bulb need not wait for all the rounds.
	if asksFor(asked.Only, fixAllKind) && (len(asked.Only) > 0 || asked.TriggerKind != protocol.CodeActionTriggerKindAutomatic) {
		if action := s.fixAll(ctx, path, findings); action != nil {
			actions = append(actions, action)
		}
	}
	if ctx.Err() != nil {
		return nil, protocol.ErrRequestCancelled
	}
	return actions, nil
}

func asksFor(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(family protocol.CodeActionKind) bool {
		return family == "" || strings.HasPrefix(string(kind)+".", string(family)+".")
	})
}

// near chooses the findings that touch the range or, if none does, those on its lines.
func (s *server) near(findings []*lint.Finding, asked protocol.Range) []*lint.Finding {
	precedes := func(a, b protocol.Position) bool {
		return a.Line < b.Line || a.Line == b.Line && a.Character < b.Character
	}
	var touching, beside []*lint.Finding
	for _, finding := range findings {
		switch at := s.placeRange(finding.Place); {
		case !precedes(at.End, asked.Start) && !precedes(asked.End, at.Start):
			touching = append(touching, finding)
		case at.End.Line >= asked.Start.Line && at.Start.Line <= asked.End.Line:
			beside = append(beside, finding)
		}
	}
	if touching == nil {
		touching = beside
	}
	return touching[:min(len(touching), maxFindingsInMenu)]
}

// offer adds a finding's fix, which may be nil. One that cannot be made is shown with the reason, where the editor can.
func (s *server) offer(actions []protocol.CommandOrCodeAction, finding *lint.Finding, mend *lint.Fix) []protocol.CommandOrCodeAction {
	if mend == nil {
		return actions
	}
	first, size := utf8.DecodeRuneInString(mend.Title)
	action := &protocol.CodeAction{
		Title:       string(unicode.ToUpper(first)) + mend.Title[size:],
		Kind:        new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{s.diagnostic(finding)},
	}
	switch refusal := s.editor.refusal(mend); {
	case needsDisk(mend):
		action.Command = fixOnDiskCommand(action.Title, finding)
	case refusal == "":
		action.Edit = s.workspaceEdit(mend.Changes)
	case s.editor.disabledActions:
		action.Disabled.Reason = refusal
	default:
		return actions
	}
	action.IsPreferred = new(mend.Applies(false))
	return append(actions, action)
}

// fixAll makes the safe edits to one file, in rounds. It moves nothing, because editors run it as they save.
func (s *server) fixAll(ctx context.Context, path string, findings []*lint.Finding) *protocol.CodeAction {
	ownEdits := func(findings []*lint.Finding) []*lint.Finding {
		return slices.DeleteFunc(slices.Clone(findings), func(finding *lint.Finding) bool { return !isSafeEditOf(path, finding.Fix) })
	}
	if len(ownEdits(findings)) == 0 {
		return nil
	}
	_, differences := fix.Preview(ctx, fix.Options{Lint: s.workspace.OptionsFor(path), Filter: ownEdits})
	if len(differences) == 0 {
		return nil
	}
	change := lint.Change{Path: path, Base: differences[0].Before}
	for _, edit := range udiff.Lines(change.Base.Text, differences[0].After.Text) {
		change.Edits = append(change.Edits, source.Edit{Span: source.Span{Start: edit.Start, End: edit.End}, Text: edit.New})
	}
	return &protocol.CodeAction{Title: "Make all safe fixes of mcplint", Kind: new(fixAllKind), Edit: s.workspaceEdit([]lint.Change{change})}
}

func isSafeEditOf(path string, mend *lint.Fix) bool {
	isOther := func(change lint.Change) bool { return change.Op != lint.Edit || change.Path != path }
	return mend.Applies(false) && !needsDisk(mend) && !slices.ContainsFunc(mend.Changes, isOther)
}
