package lsp

import (
	"errors"
	"reflect"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"mcplint/lint/config"
)

// published tracks what the editor shows.
type published struct {
	shown map[string][]protocol.Diagnostic
	// touched files get an answer even if it is the same, and stale ones only if it differs.
	touched, stale map[string]bool
	// configFaults holds what is wrong with each .mcplint.yaml.
	configFaults map[string]*config.Fault
	// culprits holds, by the file of their findings, the marks that lie in other files.
	culprits map[string][]mark
	// logged is the last fault of mcplint's own, which would otherwise be logged at each keystroke.
	logged string
}

func newPublished() published {
	return published{
		shown: map[string][]protocol.Diagnostic{}, touched: map[string]bool{}, stale: map[string]bool{},
		configFaults: map[string]*config.Fault{}, culprits: map[string][]mark{},
	}
}

func (p *published) touch(path string) { p.touched[path] = true }

// outdate has the diagnostics of one of the analyzer's paths worked out again.
func (s *server) outdate(path string) {
	s.published.stale[path], s.published.stale[s.workspace.InEditor(path)] = true, true
}

// refresh brings the analysis up to date.
func (s *server) refresh() {
	if s.phase != serving {
		return
	}
	for _, path := range s.workspace.Refresh(s.ctx) {
		s.outdate(path)
		s.followCulprits(path)
	}
	for path := range s.published.configFaults {
		s.published.stale[path] = true
	}
	clear(s.published.configFaults)
	var joined interface{ Unwrap() []error }
	if errors.As(s.workspace.Err(), &joined) {
		for _, err := range joined.Unwrap() {
			s.recordError(err)
		}
	}
}

func (s *server) recordError(err error) {
	if fault, ok := errors.AsType[*config.Fault](err); ok {
		s.published.configFaults[fault.Source.Path], s.published.stale[fault.Source.Path] = fault, true
	} else if err.Error() != s.published.logged {
		s.published.logged = err.Error()
		s.logError(s.published.logged)
	}
}

// publish sends what has changed. It stops as soon as another change waits, whose turn then does the rest.
func (s *server) publish() {
	if s.phase != serving || s.queue.changeWaits() {
		return
	}
	s.refresh()
	for _, paths := range [...]map[string]bool{s.published.touched, s.published.stale} {
		for path := range paths {
			diagnostics := s.diagnostics(path)
			if s.queue.changeWaits() {
				return
			}
			s.show(path, diagnostics)
		}
	}
}

func (s *server) show(path string, diagnostics []protocol.Diagnostic) {
	due := s.published.touched[path] || !reflect.DeepEqual(diagnostics, s.published.shown[path])
	delete(s.published.touched, path)
	delete(s.published.stale, path)
	if !due {
		return
	}
	s.published.shown[path] = diagnostics
	if diagnostics == nil {
		delete(s.published.shown, path)
	}
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(path), Diagnostics: diagnostics}
	if s.workspace.IsOpen(path) {
		params.Version.Set(s.workspace.Document(path).Version)
	}
	if err := s.client.PublishDiagnostics(s.ctx, params); err != nil {
		s.logError("the diagnostics of " + path + " were not sent: " + err.Error())
	}
}
