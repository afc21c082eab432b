package lsp

import (
	"cmp"
	"errors"
	"path/filepath"

	"mcplint/lint/config"
	"mcplint/lint/source"
)

// refusedConfig is the path of the nearest .mcplint.yaml above a file that has a fault, or "".
func (s *server) refusedConfig(path string) (nearest string) {
	for refused := range s.published.configFaults {
		if source.Within(filepath.Dir(refused), path) && len(refused) > len(nearest) {
			nearest = refused
		}
	}
	return nearest
}

// openConfig shows the .mcplint.yaml that holds for a file or for the first folder, and makes one if there is none.
func (s *server) openConfig(path string) error {
	folder := s.workspace.FolderOf(path)
	if folder == "" {
		return errors.New(config.FileName + " belongs to a folder, and none is open")
	}
	if !source.Within(folder, path) {
		path = folder
	}
	existing := s.refusedConfig(path)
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
