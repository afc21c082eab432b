package lsp

import (
	"errors"
	"reflect"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint"
	"mcplint/lint/config"
)

// board tracks what the editor shows.
type board struct {
	shown map[string][]protocol.Diagnostic
	// touched files get an answer even if it is the same, and stale ones only if it differs.
	touched, stale map[string]bool
	// refusals holds what is wrong with each .mcplint.yaml.
	refusals map[string]*config.Fault
	// logged is the last fault of mcplint's own, which would otherwise be logged at each keystroke.
	logged string
}

func newBoard() board {
	return board{
		shown: map[string][]protocol.Diagnostic{}, touched: map[string]bool{}, stale: map[string]bool{},
		refusals: map[string]*config.Fault{},
	}
}

func (b *board) touch(path string) { b.touched[path] = true }

// settle brings the analysis up to date.
func (s *server) settle() {
	if s.phase != serving {
		return
	}
	for _, path := range s.workspace.Settle(s.life) {
		s.board.stale[path] = true
	}
	for path := range s.board.refusals {
		s.board.stale[path] = true
	}
	clear(s.board.refusals)
	var joined interface{ Unwrap() []error }
	if errors.As(s.workspace.Err(), &joined) {
		for _, err := range joined.Unwrap() {
			s.note(err)
		}
	}
}

func (s *server) note(err error) {
	if refusal, ok := errors.AsType[*config.Fault](err); ok {
		s.board.refusals[refusal.Source.Path], s.board.stale[refusal.Source.Path] = refusal, true
	} else if err.Error() != s.board.logged {
		s.board.logged = err.Error()
		s.log(s.board.logged)
	}
}

// publish sends what has changed. It stops as soon as another change waits, whose turn then does the rest.
func (s *server) publish() {
	if s.phase != serving || s.turns.overtaken() {
		return
	}
	s.settle()
	for _, paths := range [...]map[string]bool{s.board.touched, s.board.stale} {
		for path := range paths {
			diagnostics := s.diagnostics(path)
			if s.turns.overtaken() {
				return
			}
			s.show(path, diagnostics)
		}
	}
}

func (s *server) show(path string, diagnostics []protocol.Diagnostic) {
	due := s.board.touched[path] || !reflect.DeepEqual(diagnostics, s.board.shown[path])
	delete(s.board.touched, path)
	delete(s.board.stale, path)
	if !due {
		return
	}
	if s.board.shown[path] = diagnostics; diagnostics == nil {
		delete(s.board.shown, path)
	}
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(path), Diagnostics: diagnostics}
	if document := s.workspace.Document(path); document != nil {
		params.Version.Set(document.Version)
	}
	if err := s.client.PublishDiagnostics(s.life, params); err != nil {
		s.log("the diagnostics of " + path + " were not sent: " + err.Error())
	}
}

func (s *server) diagnostics(path string) (diagnostics []protocol.Diagnostic) {
	if refusal := s.board.refusals[path]; refusal != nil {
		diagnostics = append(diagnostics, protocol.Diagnostic{
			Range:    s.placeRange(lint.Place{Source: refusal.Source, Span: refusal.Span}),
			Severity: protocol.DiagnosticSeverityError,
			Source:   protocol.NewOptional(name),
			Message:  protocol.String(refusal.Message + "\nmcplint goes on without this file"),
		})
	}
	for _, finding := range s.workspace.Findings(path) {
		diagnostics = append(diagnostics, s.diagnostic(finding))
	}
	return diagnostics
}

var severities = [...]protocol.DiagnosticSeverity{
	lint.Info:    protocol.DiagnosticSeverityInformation,
	lint.Warning: protocol.DiagnosticSeverityWarning,
	lint.Error:   protocol.DiagnosticSeverityError,
}

func (s *server) diagnostic(finding *lint.Finding) protocol.Diagnostic {
	message := finding.Message
	if finding.Effect != "" {
		message += "\n" + finding.Effect
	}
	diagnostic := protocol.Diagnostic{
		Range:    s.placeRange(finding.Place),
		Severity: severities[finding.Severity],
		Code:     protocol.String(finding.Rule.Name),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(message),
	}
	switch finding.Rule.Tag {
	case lint.Unneeded:
		diagnostic.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	case lint.Deprecated:
		diagnostic.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagDeprecated)
	}
	for _, related := range finding.Related {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: uri.File(related.Path()), Range: s.placeRange(related.Place)},
			Message:  related.Note,
		})
	}
	return diagnostic
}
