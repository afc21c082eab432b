package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// Errors are dropped here: if the editor is gone there is nobody left to tell.

func (s *server) log(level protocol.MessageType, message string) {
	_ = s.client.LogMessage(s.ctx, &protocol.LogMessageParams{Type: level, Message: message})
}

func (s *server) logError(message string) { s.log(protocol.MessageTypeError, message) }

func (s *server) showMessage(message string) {
	_ = s.client.ShowMessage(s.ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: message})
}

// showFile does not wait, because the editor may ask the server about the file before it answers.
func (s *server) showFile(path string) {
	if !s.editor.showsFiles {
		s.showMessage("See " + path)
		return
	}
	go func() {
		_, _ = s.client.ShowDocument(s.ctx, &protocol.ShowDocumentParams{URI: uri.File(path), TakeFocus: new(true)})
	}()
}
