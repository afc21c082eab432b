package lsp

import (
	"go.lsp.dev/protocol"

	"mcplint/lint"
)

func (s *server) diagnostics(path string) (diagnostics []protocol.Diagnostic) {
	if fault := s.published.configFaults[path]; fault != nil {
		diagnostics = append(diagnostics, protocol.Diagnostic{
			Range:    s.placeRange(lint.Place{Source: fault.Source, Span: fault.Span}),
			Severity: protocol.DiagnosticSeverityError,
			Source:   protocol.NewOptional(name),
			Message:  protocol.String(fault.Message + "\nmcplint goes on without this file"),
		})
	}
	for _, mark := range s.marks(path) {
		diagnostics = append(diagnostics, s.diagnostic(mark))
	}
	return diagnostics
}

// runsScriptNote labels the link from a diagnostic in a script to the hook that runs it.
const runsScriptNote = "this runs the script"

var severities = [...]protocol.DiagnosticSeverity{
	lint.Info:    protocol.DiagnosticSeverityInformation,
	lint.Warning: protocol.DiagnosticSeverityWarning,
	lint.Error:   protocol.DiagnosticSeverityError,
}

func (s *server) diagnostic(mark mark) protocol.Diagnostic {
	finding := mark.finding
	message := finding.Message
	if finding.Effect != "" {
		message += "\n" + finding.Effect
	}
	diagnostic := protocol.Diagnostic{
		Range:    s.placeRange(mark.at),
		Severity: severities[finding.Severity],
		Code:     protocol.String(finding.Rule.Name),
		Source:   protocol.NewOptional(name),
		Message:  protocol.String(message),
	}
	diagnostic.CodeDescription.Href = s.pageURI(finding.Rule)
	switch finding.Rule.Tag {
	case lint.Unneeded:
		diagnostic.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	case lint.Deprecated:
		diagnostic.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagDeprecated)
	}
	for _, related := range finding.Related {
		if related.Place == mark.at && related.Culprit {
			related = lint.Related{Place: finding.Place, Note: runsScriptNote}
		}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: s.uriOf(related.Path()), Range: s.placeRange(related.Place)},
			Message:  related.Note,
		})
	}
	return diagnostic
}
