package lsp

import (
	"cmp"
	"errors"
	"path/filepath"

	"mcplint/lint/config"
	"mcplint/lint/source"
)

// invalidConfig returns the nearest invalid .mcplint.yaml above a file, or "".
func (s *server) invalidConfig(path string) (nearest string) {
	for refused := range s.published.configFaults {
		if source.Within(filepath.Dir(refused), path) && len(refused) > len(nearest) {
			nearest = refused
		}
	}
	return nearest
}

// openConfig opens the .mcplint.yaml that applies to a file or to the first folder. It creates one if there is none.
func (s *server) openConfig(path string) error {
	folder := s.workspace.FolderOf(path)
	if folder == "" {
		return errors.New(config.FileName + " belongs to a folder, and none is open")
	}
	if !source.Within(folder, path) {
		path = folder
	}
	existing := s.invalidConfig(path)
	if project := s.workspace.Project(path); project != nil {
		if file := project.Own.Config.Source; file != nil {
			existing = file.Path
		}
		folder = cmp.Or(project.Own.Repo, folder)
	}
	created := filepath.Join(folder, config.FileName)
	if existing == "" && !source.Exists(s.options.Lint.FS, created) {
		return s.createAndShow(folder, created, config.Blank, 0o666)
	}
	s.showFile(cmp.Or(existing, created))
	return nil
}
