package workspace

import (
	"io/fs"
	"path/filepath"
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/config"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// Document is a file that is open in the editor.
type Document struct {
	// Buffer is the editor's text, exactly.
	Buffer  *source.File
	Version int32
	saved   format
	// deleted is set when the file disappears from the disk, and cleared by the next edit.
	deleted bool
}

// format holds the properties of a saved file that the protocol does not carry. It is zero for a new file.
type format struct {
	exists   bool
	encoding source.Encoding
	mode     fs.FileMode
}

func formatOf(file *source.File) format { return format{true, file.Encoding, file.Mode} }

// HasBOM reports whether the editor counts a byte order mark as text, which the analyzer does not. It accepts nil.
func (d *Document) HasBOM() bool {
	return d != nil && strings.HasPrefix(d.Buffer.Text, source.ByteOrderMark)
}

func (d *Document) text() string { return strings.TrimPrefix(d.Buffer.Text, source.ByteOrderMark) }

// isVisible reports whether the analyzer sees the buffer. A file that is not on disk is visible only if it is new
// configuration: an unsaved script or import counts as missing.
func (d *Document) isVisible() bool {
	return d.saved.exists || !d.deleted && discover.MayBeConfiguration(d.Buffer.Path)
}

// IsSaved reports whether a path has no unsaved edits.
func (w *Workspace) IsSaved(path string) bool {
	document := w.Document(path)
	if document == nil {
		return true
	}
	saved, err := w.disk.Read(path, source.MaxSize)
	return err == nil && saved.Text == document.text()
}

// Document returns the open document for a path or for one of its aliases, or nil.
func (w *Workspace) Document(path string) *Document { return w.open[w.EditorPath(path)] }

// IsOpen reports whether the editor has a file open under this very path.
func (w *Workspace) IsOpen(path string) bool { return w.open[path] != nil }

// Open makes the editor's text the content of the path.
func (w *Workspace) Open(path, text string, version int32) {
	w.verify(w.reads.callsOn(path)...)
	document := &Document{Buffer: &source.File{Path: path, Text: text}, Version: version, saved: w.savedFormat(path)}
	w.open[path] = document
	w.edited[path] = true
	w.aliasesStale = true
	w.stale = w.stale || !document.saved.exists
	w.putInOverlay(document)
}

// Edit replaces the text of an open file.
func (w *Workspace) Edit(buffer *source.File, version int32) {
	document := w.open[buffer.Path]
	counted := document.isVisible()
	document.Buffer, document.Version, document.deleted = buffer, version, false
	w.stale = w.stale || document.isVisible() != counted
	if document.isVisible() {
		for _, path := range w.WithAliases(buffer.Path) {
			w.edited[path] = true
		}
	}
	w.putInOverlay(document)
}

// Close goes back to the file on disk.
func (w *Workspace) Close(path string) {
	_, err := w.disk.Stat(path)
	w.stale = w.stale || err != nil || w.unreached[path]
	w.edited[path] = true
	w.aliasesStale = true
	w.overlay.Forget(path)
	w.reads.reset(path)
	delete(w.open, path)
	delete(w.unreached, path)
}

func (w *Workspace) savedFormat(path string) format {
	saved, err := w.disk.Read(path, claude.SizeLimit(discover.State))
	if err != nil {
		return format{}
	}
	return formatOf(saved)
}

// refreshFormat rereads an open file's format after a change on disk. Its text still comes from the editor.
func (w *Workspace) refreshFormat(document *Document) {
	if saved := w.savedFormat(document.Buffer.Path); saved != document.saved {
		document.saved, document.deleted = saved, !saved.exists
		w.stale = true
		w.putInOverlay(document)
	}
}

// putInOverlay gives the analyzer the file that a save would write.
func (w *Workspace) putInOverlay(document *Document) {
	if !document.isVisible() {
		w.overlay.Forget(document.Buffer.Path)
		return
	}
	file := &source.File{Path: document.Buffer.Path, Text: document.text()}
	file.Encoding, file.Mode = document.saved.encoding, document.saved.mode
	if document.HasBOM() && file.Encoding == source.UTF8 {
		file.Encoding = source.UTF8BOM
	}
	w.overlay.Put(file)
}

// FileWithText returns the model of a configuration file, and reloads its text if the session has freed it. For
// .mcplint.yaml it returns a plain file, and for any other path nil.
func (w *Workspace) FileWithText(path string) *claude.File {
	path = w.AnalyzerPath(path)
	file := w.File(path)
	if filepath.Base(path) == config.FileName && w.Project(path) != nil {
		if text, err := w.unsaved.Read(path, source.MaxSize); err == nil {
			return claude.PlainFile(w.Project(path).Own.Root, text)
		}
	}
	if file != nil && file.Source == nil && file.Err == nil {
		file = claude.Load(w.unsaved, file.Entry)
	}
	if file == nil || file.Source == nil {
		return nil
	}
	return file
}
