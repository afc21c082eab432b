package lsp

import (
	"errors"
	"os"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint"
	"mcplint/lint/report"
)

// pageURI writes a rule's documentation to a file, which any editor can open offline. It returns the URI, or "" on
// failure.
func (s *server) pageURI(rule *lint.Rule) uri.URI {
	address, known := s.pages[rule]
	if known || s.options.PageDir == "" {
		return address
	}
	path, text := filepath.Join(s.options.PageDir, rule.Name+".md"), "# "+rule.Name+"\n\n"+report.RulePage(rule)
	written, err := os.ReadFile(path)
	if string(written) != text {
		err = errors.Join(os.MkdirAll(s.options.PageDir, 0o777), os.WriteFile(path, []byte(text), 0o666))
	}
	if err == nil {
		address = uri.File(path)
	}
	s.pages[rule] = address
	return address
}

// showRuleAction is for the editors that make no link of a diagnostic's code.
func (s *server) showRuleAction(mark mark) *protocol.CodeAction {
	rule := mark.finding.Rule
	if s.editor.codeLinks || !s.editor.showsFiles || s.pageURI(rule) == "" {
		return nil
	}
	action := s.newAction(mark, "show the page of "+rule.Name)
	action.Command = newCommand(action.Title, showRuleCommand, rule.Name)
	return action
}

func (s *server) showRule(name string) error {
	rule, err := lint.FindRule(s.options.Lint.Subjects, name)
	if err != nil {
		return err
	}
	// The cache may have been cleared since.
	delete(s.pages, rule)
	if s.pageURI(rule) == "" {
		return errors.New("the page cannot be written; `mcplint rules " + name + "` prints it")
	}
	s.showFile(pathOf(s.pageURI(rule)))
	return nil
}
