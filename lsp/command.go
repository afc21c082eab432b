package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/fix"
	"mcplint/lint/source"
)

// fixOnDisk makes the fixes that no workspace edit can express. Its arguments name a finding and
// not a change, so that it can do only what --fix would.
const fixOnDisk = name + ".fixOnDisk"

// needsDisk reports whether a fix changes a file's mode, its encoding or its line endings. It accepts nil.
func needsDisk(mend *lint.Fix) bool {
	return mend != nil && slices.ContainsFunc(mend.Changes, func(change lint.Change) bool {
		return change.Op == lint.MakeExecutable || change.Op == lint.Recode || splitsLineEnding(change)
	})
}

// splitsLineEnding reports whether an edit ends between CR and LF, where the protocol has no position.
func splitsLineEnding(change lint.Change) bool {
	return slices.ContainsFunc(change.Edits, func(edit source.Edit) bool {
		return edit.Span.End > 0 && strings.HasPrefix(change.Base.Text[edit.Span.End-1:], "\r\n")
	})
}

func fixOnDiskCommand(title string, finding *lint.Finding) protocol.Command {
	arguments := []protocol.LSPAny{protocol.LSPAny(doc.String(finding.Path())), protocol.LSPAny(doc.String(finding.Message))}
	return protocol.Command{Title: title, Command: fixOnDisk, Arguments: arguments}
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var path, message string
	if params.Command != fixOnDisk || len(params.Arguments) != 2 ||
		protocol.Unmarshal(params.Arguments[0], &path) != nil || protocol.Unmarshal(params.Arguments[1], &message) != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	findings := s.workspace.Findings(path)
	at := slices.IndexFunc(findings, func(finding *lint.Finding) bool { return finding.Message == message && needsDisk(finding.Fix) })
	if at < 0 {
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the finding is gone")
	}
	if err := fix.ApplyOne(ctx, s.workspace.Session, findings[at]); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	}
	for _, change := range findings[at].Fix.Changes {
		s.workspace.DiskChanged(change.Path, false)
	}
	s.publish()
	return protocol.LSPAny("null"), nil
}
