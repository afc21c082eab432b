package workspace

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// ByteOrderMark is how the mark looks in the text of an editor that does not hide it.
const ByteOrderMark = "\ufeff"

// Document is a file that is open in the editor.
type Document struct {
	// Buffer is the editor's text, exactly.
	Buffer  *source.File
	Version int32
	// saved holds the mode and the encoding of the file on disk, which editors do not tell. It is nil for a new file.
	saved *source.File
}

// Marked reports whether the editor counts a byte order mark as text, which the analyzer does not. It accepts nil.
func (d *Document) Marked() bool { return d != nil && strings.HasPrefix(d.Buffer.Text, ByteOrderMark) }

// Document returns the open file at path, or nil.
func (w *Workspace) Document(path string) *Document { return w.open[path] }

// Open makes the editor's text the content of the path.
func (w *Workspace) Open(path, text string, version int32) {
	document := &Document{Buffer: &source.File{Path: path, Text: text}, Version: version}
	w.open[path], w.edited[path] = document, true
	w.inspect(document)
	w.stale = w.stale || document.saved == nil
}

// Edit replaces the text of an open file.
func (w *Workspace) Edit(buffer *source.File, version int32) {
	document := w.open[buffer.Path]
	document.Buffer, document.Version, w.edited[buffer.Path] = buffer, version, true
	w.show(document)
}

// Saved notes that an open file was written, perhaps in another encoding.
func (w *Workspace) Saved(path string) {
	if document := w.open[path]; document != nil {
		w.inspect(document)
		w.edited[path] = true
	}
}

// Close goes back to the file on disk.
func (w *Workspace) Close(path string) {
	_, err := w.disk.Stat(path)
	w.stale, w.edited[path] = w.stale || err != nil || w.named[path], true
	w.overlay.Forget(path)
	delete(w.open, path)
	delete(w.named, path)
}

func (w *Workspace) inspect(document *Document) {
	document.saved = nil
	if saved, err := w.disk.Read(document.Buffer.Path, claude.SizeLimit(discover.State)); err == nil {
		document.saved = &source.File{Encoding: saved.Encoding, Mode: saved.Mode}
	}
	w.show(document)
}

// show gives the analyzer the file that a save would write.
func (w *Workspace) show(document *Document) {
	file := &source.File{Path: document.Buffer.Path, Text: strings.TrimPrefix(document.Buffer.Text, ByteOrderMark)}
	if document.saved != nil {
		file.Encoding, file.Mode = document.saved.Encoding, document.saved.Mode
	}
	if document.Marked() && file.Encoding == source.UTF8 {
		file.Encoding = source.UTF8BOM
	}
	w.overlay.Put(file)
}

// Whole returns the model of one of Claude's files with its text, which the session lets go of for a skill; or nil.
func (w *Workspace) Whole(path string) *claude.File {
	file := w.File(path)
	if file != nil && file.Source == nil && file.Err == nil {
		file = claude.Load(w.overlay, file.Entry)
	}
	if file == nil || file.Source == nil {
		return nil
	}
	return file
}
