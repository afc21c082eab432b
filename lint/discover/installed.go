package discover

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"
	"sync"

	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// installerManifest ends the name of a file in which an installer keeps the checksums of what it wrote.
const installerManifest = "manifest.json"

// IsInstallRecord reports whether a file of that name may tell what was installed. A root reads those only once.
func IsInstallRecord(name string) bool {
	return name == schema.SkillsLockFileName || strings.HasSuffix(name, installerManifest)
}

// IsInstalledSkill reports whether an installer has copied the project's skill of that name from elsewhere.
func (r *Root) IsInstalledSkill(fsys source.FS, name string) bool {
	return r.installRecord(fsys, join(r.Dir, schema.SkillsLockFileName), lockedSkills)[near.Fold(name)]
}

// IsAsInstalled reports whether a manifest in .claude, or beside the file, has the SHA-256 of the file's text. So an
// installer has written the file, and nobody has edited it since.
func (r *Root) IsAsInstalled(fsys source.FS, file *source.File) bool {
	shared := r.installRecord(fsys, join(r.Dir, schema.ClaudeFolder), checksumsIn)
	beside := r.installRecord(fsys, filepath.Dir(file.Path), checksumsIn)
	if len(shared)+len(beside) == 0 {
		return false
	}
	sum := sha256.Sum256([]byte(file.Text))
	written := hex.EncodeToString(sum[:])
	return shared[written] || beside[written]
}

func (r *Root) installRecord(fsys source.FS, path string, read func(source.FS, string) map[string]bool) map[string]bool {
	record, _ := r.installRecords.LoadOrStore(path, sync.OnceValue(func() map[string]bool { return read(fsys, path) }))
	return record.(func() map[string]bool)()
}

// lockedSkills has the folded names of the folders that a skills-lock.json lists as copied.
func lockedSkills(fsys source.FS, path string) map[string]bool {
	copied := map[string]bool{}
	for skill := range doc.ParseJSON(source.TextOf(fsys, path)).Root.Get("skills").Members() {
		// The folder of "react:components" is react-components.
		copied[near.Fold(strings.ReplaceAll(skill.Key, ":", "-"))] = skill.Get("sourceType").Str() != "local"
	}
	return copied
}

// checksumsIn has every SHA-256 in the manifests of a folder, whatever their layout.
func checksumsIn(fsys source.FS, dir string) map[string]bool {
	sums := map[string]bool{}
	entries, _ := fsys.ReadDir(dir) // a folder that cannot be listed has none
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name, installerManifest) {
			continue
		}
		isOther := func(r rune) bool { return !ascii.IsAlphanumeric(r) }
		for word := range strings.FieldsFuncSeq(source.TextOf(fsys, join(dir, entry.Name)), isOther) {
			if len(word) == hex.EncodedLen(sha256.Size) {
				sums[word] = true
			}
		}
	}
	return sums
}
