package main

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"mcplint/lint"
	allrules "mcplint/lint/rules"
	"mcplint/lint/source"
)

// floor returns the least work that a linter must do, as a find command: it finds the main files by name and reads
// them. The other files that mcplint reads, such as agents, scripts and imports, are passed by path.
func floor(ctx context.Context, dir string) (command, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return command{}, err
	}
	disk := &recordingDisk{read: map[string]bool{}}
	lint.Run(ctx, lint.Options{Paths: []string{dir}, FS: disk, Subjects: allrules.All()})
	others := slices.Sorted(maps.Keys(disk.read))
	var isWanted []string
	for _, pattern := range []string{"SKILL.md", "CLAUDE.md", "*.json"} {
		isWanted = append(isWanted, "-name", pattern, "-o")
		others = slices.DeleteFunc(others, func(path string) bool {
			matches, _ := filepath.Match(pattern, filepath.Base(path))
			return matches
		})
	}
	argv := slices.Concat([]string{"find", "."}, others, []string{"-name", ".git", "-prune", "-o", "("},
		isWanted, []string{"-path", "/*", ")", "-exec", "cat", "{}", "+"})
	return command{name: "floor", argv: argv, allowsExit1: true}, nil
}

// recordingDisk records which files are read.
type recordingDisk struct {
	source.Disk
	mu   sync.Mutex
	read map[string]bool
}

func (d *recordingDisk) Read(path string, limit int64) (*source.File, error) {
	file, err := d.Disk.Read(path, limit)
	if err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.read[path] = true
	}
	return file, err
}
