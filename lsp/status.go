package lsp

import (
	"cmp"
	"fmt"
	"os"

	"mcplint/lint/claude"
	"mcplint/schema"
)

// status is the result of the status command: what an editor shows about the server, and needs to know about one file.
type status struct {
	Version string `json:"version"`
	// Program is the server's own path, and Folder the one in which to run its other commands for the file.
	Program string `json:"program"`
	Folder  string `json:"folder"`
	// Release is that of Claude Code which the file is judged for.
	Release string `json:"release"`
	// HasFiles tells whether any file of the workspace is linted.
	HasFiles bool `json:"hasFiles"`
	// Reads is set if the analysis depends on the file, as on a hook's script.
	Reads bool `json:"reads"`
	// ChecksJSON is set if the server checks the file's syntax and keys, so the editor can turn its own JSON checks
	// off.
	ChecksJSON bool `json:"checksJson"`
}

func (s *server) status(path string) status {
	path = s.workspace.AnalyzerPath(path)
	release, folder := s.options.Lint.Version, s.workspace.FolderOf(path)
	if project := cmp.Or(s.workspace.Project(path), s.workspace.Project(folder)); project != nil {
		release = project.Target().Pinned
		if project.Own.Scope == schema.Project {
			folder = project.Own.Dir
		}
	}
	file := s.workspace.File(path)
	return status{
		Version:    s.options.Version,
		Program:    program(),
		Folder:     folder,
		Release:    cmp.Or(release, schema.Latest).String(),
		HasFiles:   s.workspace.Files() > 0,
		Reads:      file != nil || s.workspace.Reads(path),
		ChecksJSON: file != nil && checksJSON(file),
	}
}

func checksJSON(file *claude.File) bool {
	// Another client's file holds more than the servers, which are all that mcplint knows of it.
	if !file.ReadBy().IsClaudes() || file.Stray != 0 || file.Root.Config.ExcludesFile(file.Path) {
		return false
	}
	return file.JSON != nil && file.Table() != nil
}

func program() string {
	path, _ := os.Executable() // it fails only where the system hides that
	return path
}

// banner is the first line of the log.
func (s *server) banner() string {
	return fmt.Sprintf("mcplint %s, with the tables of Claude Code %s, runs from %s",
		s.options.Version, schema.Latest, program())
}
