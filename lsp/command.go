package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/sliceutil"
)

// The server's commands, with their string arguments. These name a finding and never a change, so a command can do only
// what its action offered.
const (
	fixOnDiskCommand    = name + ".fixOnDisk"    // a file's URI, and the message of a finding in it
	createScriptCommand = name + ".createScript" // the same
	showMessageCommand  = name + ".showMessage"  // the text
	showRuleCommand     = name + ".showRule"     // a rule's name
	fixWorkspaceCommand = name + ".fixWorkspace" // none
	openConfigCommand   = name + ".openConfig"   // optionally a file's URI
	statusCommand       = name + ".status"       // the same
)

var commandNames = []string{
	fixOnDiskCommand, createScriptCommand, showMessageCommand, showRuleCommand,
	fixWorkspaceCommand, openConfigCommand, statusCommand,
}

// Commands of the editor, which it may announce in initializationOptions.
const (
	saveCommand    = name + ".save" // URIs
	suggestCommand = "editor.action.triggerSuggest"
)

var errFindingGone = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesContentModified), "the finding is gone")

func newCommand(title, command string, arguments ...string) protocol.Command {
	encoded := sliceutil.Map(arguments, func(text string) protocol.LSPAny { return protocol.LSPAny(doc.String(text)) })
	return protocol.Command{Title: title, Command: command, Arguments: encoded}
}

func commandOn(finding *lint.Finding, title, command string) protocol.Command {
	return newCommand(title, command, string(uri.File(finding.Path())), finding.Message)
}

func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var arguments [2]string
	for i, argument := range params.Arguments {
		if i == len(arguments) || protocol.Unmarshal(argument, &arguments[i]) != nil {
			return nil, jsonrpc2.ErrInvalidParams
		}
	}
	result, err := s.execute(ctx, params.Command, arguments[0], arguments[1])
	if _, hasCode := errors.AsType[*jsonrpc2.Error](err); err != nil && !hasCode {
		err = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	}
	if err != nil {
		return nil, err
	}
	s.publish()
	return protocol.Marshal(result)
}

func (s *server) execute(ctx context.Context, command, first, second string) (result any, err error) {
	path := pathOf(uri.URI(first))
	switch command {
	case fixOnDiskCommand, createScriptCommand:
		findings := s.workspace.Findings(path)
		at := slices.IndexFunc(findings, func(finding *lint.Finding) bool { return finding.Message == second })
		switch {
		case at < 0:
			return nil, errFindingGone
		case command == createScriptCommand:
			return nil, s.createScript(findings[at])
		}
		return nil, s.fixOnDisk(ctx, findings[at])
	case showMessageCommand:
		s.showMessage(first)
		return nil, nil
	case showRuleCommand:
		return nil, s.showRule(first)
	case fixWorkspaceCommand:
		return s.fixWorkspace(ctx)
	case openConfigCommand:
		return nil, s.openConfig(path)
	case statusCommand:
		return s.status(path), nil
	}
	return nil, jsonrpc2.ErrInvalidParams
}
