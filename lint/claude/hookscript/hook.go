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

	input   []schema.InputField
	repeats bool
	files   map[string]*source.File
}

// Read follows the hook.
func (h *Hook) Read() *Facts {
	h.files = map[string]*source.File{}
	if event := h.Site.Event; event != nil {
		h.input, h.repeats = event.Input(), event.Output().Repeats
	}
	for _, script := range h.Scripts {
		h.files[script.Path] = script.Source
	}
	facts := h.follow(premise{tools: h.Tools})
	if h.Site.Event != nil {
		h.addMissesByTool(facts)
	}
	return facts
}

// ReadContinuing follows a Stop hook that has blocked before. Read must have been called.
func (h *Hook) ReadContinuing() *Facts { return h.follow(premise{tools: h.Tools, continuing: true}) }

// defines reports whether the settings that hold the hook give it the variable.
func (h *Hook) defines(name string) bool { return h.Site.Env.Get(name) != nil }

func (h *Hook) follow(given premise) *Facts {
	m := &machine{Hook: h, facts: &Facts{}, premise: given, workspace: workspaces.Get().(*workspace)}
	defer workspaces.Put(m.workspace)
	m.trail = m.trail[:0]
	m.stdinRead, m.streams[stdout], m.streams[stderr] = never, stream{hooks: stdout}, stream{hooks: stderr}
	m.dir, m.environment = &cell{value: m.startDir()}, m.newScope(nil)
	m.unit = &unit{text: h.Line.Text, file: &source.File{Text: h.Line.Text}, language: bash}
	status := m.inProcess(func() {
		if h.Line.HasShell() {
			m.runUnit(m.unit, bash, "sh")
			return
		}
		var words []*value
		for _, word := range h.Line.Commands[0].Words {
			words = append(words, text(h.Site.Expand(word.Text(), answer.Unknown), place{unit: m.unit}))
		}
		m.set(m.status, m.runProgram(words, place{unit: m.unit}, false))
	})
	if m.steps > maxSteps {
		reason := fmt.Sprintf("takes more than %d steps to follow", maxSteps)
		return &Facts{Incomplete: true, Notes: []Note{{Kind: Unread, Text: reason}}}
	}
	if !m.ended {
		m.finish(status)
	}
	return m.facts
}

func (h *Hook) startDir() *value {
	if dir := h.Site.Folder(schema.ProjectDirVariable); dir != "" {
		return text(dir, place{})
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
