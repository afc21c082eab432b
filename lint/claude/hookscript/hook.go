package hookscript

import (
	"fmt"

	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/command"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// Hook is a command to be followed. Of one without an event, such as the status line, only the Notes count.
type Hook struct {
	Site *command.Site
	Line *shell.Line
	// Tools are those that the hook fires for, or nil if they cannot be listed.
	Tools []string
	// Scripts are those of the line that have been read already.
	Scripts []command.Script

	inputFields []schema.InputField
	canRepeat   bool
	files       map[string]*source.File
}

// Analyze follows the hook.
func (h *Hook) Analyze() *Facts {
	h.files = map[string]*source.File{}
	if event := h.Site.Event; event != nil {
		h.inputFields, h.canRepeat = event.Input(), event.Output().Repeats
	}
	for _, script := range h.Scripts {
		h.files[script.Path] = script.Source
	}
	facts := h.interpret(assumptions{tools: h.Tools})
	if h.Site.Event != nil {
		h.addMissingReadsByTool(facts)
	}
	return facts
}

// AnalyzeAfterBlock follows a Stop hook that has blocked before. Read must have been called.
func (h *Hook) AnalyzeAfterBlock() *Facts {
	return h.interpret(assumptions{tools: h.Tools, stopHookActive: true})
}

// setsVariable reports whether the settings that hold the hook give it the variable.
func (h *Hook) setsVariable(name string) bool { return h.Site.Env.Get(name) != nil }

func (h *Hook) interpret(given assumptions) *Facts {
	in := &interpreter{Hook: h, facts: &Facts{}, assumptions: given, buffers: bufferPool.Get().(*buffers)}
	defer bufferPool.Put(in.buffers)
	in.undoLog = in.undoLog[:0]
	in.stdinRead, in.streams[stdout], in.streams[stderr] = never, stream{hookFD: stdout}, stream{hookFD: stderr}
	in.dir, in.environment = &cell{value: in.startDir()}, in.newScope(nil)
	in.unit = &unit{text: h.Line.Text, file: &source.File{Text: h.Line.Text}, language: bash}
	status := in.inProcess(func() {
		if h.Line.HasShell() {
			in.runUnit(in.unit, bash, "sh")
			return
		}
		var words []*value
		for _, word := range h.Line.Commands[0].Words {
			words = append(words, newText(h.Site.Expand(word.Text(), answer.Unknown), place{unit: in.unit}))
		}
		in.set(in.status, in.runProgram(words, place{unit: in.unit}, false))
	})
	if in.steps > maxSteps {
		reason := fmt.Sprintf("takes more than %d steps to follow", maxSteps)
		return &Facts{Incomplete: true, Notes: []Note{{Kind: NotAnalyzed, Text: reason}}}
	}
	if !in.ended {
		in.recordExits(status)
	}
	return in.facts
}

func (h *Hook) startDir() *value {
	if dir := h.Site.Folder(schema.ProjectDirVariable); dir != "" {
		return newText(dir, place{})
	}
	return unknown
}

// file returns the text of a script that is in sight, or nil.
func (h *Hook) file(path string) *source.File {
	file, known := h.files[path]
	if !known && path != "" {
		file = h.Site.ReadText(path)
		h.files[path] = file
	}
	return file
}
