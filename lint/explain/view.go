// Package explain implements `mcplint explain`: Loaded, Setting and Call each answer one question from the model that
// the rules read. Each builds a value, and writes it as JSON or as text.
package explain

import (
	"bufio"
	"io"

	"mcplint/lint/claude"
	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/schema"
)

// View says where and how an answer is shown.
type View struct {
	Out io.Writer
	// Dir is the working folder; paths below it are shown relative to it.
	Dir   string
	JSON  bool
	Paint report.Painter
}

func (v View) locate(file *claude.File, span source.Span) report.FileLine {
	return report.LineOf(v.Dir, file, span)
}

const onlyFromOwnFolder = "it counts only for a session that starts in its own project's folder"

// Coverage says which files an answer is based on.
type Coverage struct {
	// User is false if the user's and the managed files were left out.
	User    bool   `json:"user"`
	Release string `json:"claudeVersion"`
	// Managed is true if managed settings were read.
	Managed bool `json:"managed,omitzero"`
	// Plugin names the plugin of the working folder, which the answer takes as turned on.
	Plugin string `json:"plugin,omitzero"`
	// Above are the settings files of the folders above, which a session that starts here does not read.
	Above []report.FileLine `json:"settingsNotRead,omitzero"`

	besideProject bool
}

func (v View) coverage(project *claude.Project) Coverage {
	covered := Coverage{User: project.User != nil, Release: project.Target().Version().String()}
	covered.Managed = project.Managed != nil
	for _, plugin := range append([]*claude.Folder{project.Own}, project.Sideloaded...) {
		if plugin.Scope == schema.Plugin && plugin.Dir == v.Dir {
			covered.Plugin = plugin.Name
			covered.besideProject = plugin != project.Own && project.ExcludedScopes&schema.Project == 0
		}
	}
	for _, file := range project.SettingsAbove() {
		covered.Above = append(covered.Above, v.locate(file, source.Span{}))
	}
	return covered
}

func (v View) page() page { return page{bufio.NewWriter(v.Out), v.Paint} }

// answer writes value as JSON or, for text, calls write and adds notes on the coverage.
func (v View) answer(covered Coverage, value any, write func(page)) error {
	if v.JSON {
		return report.JSON(v.Out, value)
	}
	p := v.page()
	write(p)
	for _, file := range covered.Above {
		p.line("\n%s is not read: %s.", file, onlyFromOwnFolder)
	}
	if covered.Plugin != "" {
		p.line("\nThis folder is the plugin %s, which the answer takes as turned on.", covered.Plugin)
	}
	if covered.besideProject {
		p.line("Its users get nothing of the folder's own .claude; --setting-sources user leaves that out.")
	}
	if !covered.User && covered.Managed {
		p.line("\nThe user's files were left out; --user adds them.")
	} else if !covered.User {
		p.line("\nThe user's and the managed files were left out; --user adds them.")
	}
	return p.out.Flush()
}
