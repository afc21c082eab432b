package permission

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// Folders are the places of a session that patterns start in, as absolute paths of this system.
type Folders struct {
	Work string
	// Home may be "" where it is unknown; then only paths that start with "~" are in it.
	Home string
	// Added are the additionalDirectories.
	Added []string
}

// toRulePath spells a path as rules see it on every system: C:\src is /c/src.
func toRulePath(name string) string {
	name = filepath.ToSlash(name)
	if source.HasDrive(name) {
		return "/" + strings.ToLower(name[:1]) + strings.ReplaceAll(name[2:], `\`, "/")
	}
	return name
}

func (f *Folders) home() string {
	if f.Home == "" {
		return "/~"
	}
	return toRulePath(f.Home)
}

// resolve makes a path absolute and slash-separated. A relative one starts in dir.
func (f *Folders) resolve(dir, name string) string {
	name = toRulePath(name)
	switch {
	case name == "~", strings.HasPrefix(name, "~/"):
		return path.Join(f.home(), name[1:])
	case path.IsAbs(name):
		return path.Clean(name)
	}
	return path.Join(toRulePath(dir), name)
}

// working lists the folder that the session starts in, and the added ones.
func (f *Folders) working() []string {
	folders := []string{toRulePath(f.Work)}
	for _, added := range f.Added {
		folders = append(folders, f.resolve(f.Work, added))
	}
	return folders
}

func (f *Folders) holds(name string) bool {
	return slices.ContainsFunc(f.working(), func(dir string) bool {
		_, inside := below(dir, name)
		return inside || dir == name
	})
}

// protectedPart is schema.ProtectedPart, for which the folders above the working folder do not count.
func (f *Folders) protectedPart(name string) string {
	if rest, inside := below(toRulePath(f.Work), name); inside {
		name = rest
	}
	return schema.ProtectedPart(name)
}

func below(dir, name string) (rest string, inside bool) {
	rest, inside = strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
	return rest, inside && rest != ""
}

// start is the folder that a rule's pattern starts in.
func (f *Folders) start(r *Rule, anchor Anchor) string {
	switch {
	case anchor == InRoot:
		return "/"
	case anchor == InHome:
		return f.home()
	case anchor == InOrigin && r.Origin != nil && r.Origin.Dir != "":
		return toRulePath(r.Origin.Dir)
	}
	return toRulePath(f.Work)
}
