package discover

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// skillsLock is a parsed skills-lock.json, in which an installer lists the skills that it has copied.
type skillsLock struct {
	text      string
	installed map[string]bool
}

// IsInstalledSkill reports whether an installer has copied the project's skill of that name from elsewhere.
func (r *Root) IsInstalledSkill(fsys source.FS, name string) bool {
	// The text is read on each call, so that an editor sees a change, but parsed only once.
	text, lock := source.TextOf(fsys, join(r.Dir, schema.SkillsLockFileName)), r.skillsLock.Load()
	if text == "" {
		return false
	}
	if lock == nil || lock.text != text {
		lock = &skillsLock{text, map[string]bool{}}
		for skill := range doc.ParseJSON(text).Root.Get("skills").Members() {
			// The folder of "react:components" is react-components.
			folder := near.Fold(strings.ReplaceAll(skill.Key, ":", "-"))
			lock.installed[folder] = skill.Get("sourceType").Str() != "local"
		}
		r.skillsLock.Store(lock)
	}
	return lock.installed[near.Fold(name)]
}

// IsAsInstalled reports whether a manifest in .claude, or beside the file, has the SHA-256 of the file's text. So an
// installer has written the file, and nobody has edited it since.
func (r *Root) IsAsInstalled(fsys source.FS, file *source.File) bool {
	manifests := slices.Concat(r.manifestsIn(fsys, join(r.Dir, schema.ClaudeFolder)),
		r.manifestsIn(fsys, filepath.Dir(file.Path)))
	return slices.ContainsFunc(manifests, func(path string) bool {
		sum := sha256.Sum256([]byte(file.Text))
		return strings.Contains(source.TextOf(fsys, path), hex.EncodeToString(sum[:]))
	})
}

func (r *Root) manifestsIn(fsys source.FS, dir string) (paths []string) {
	if known, found := r.manifests.Load(dir); found {
		paths, _ = known.([]string)
		return paths
	}
	entries, _ := fsys.ReadDir(dir) // a folder that cannot be listed has none
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name, "manifest.json") {
			paths = append(paths, join(dir, entry.Name))
		}
	}
	r.manifests.Store(dir, paths)
	return paths
}
