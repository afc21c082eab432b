package claude

import (
	"strings"

	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// markNotMeantToLoad leaves out a file with hooks or servers, which may leak a secret wherever it lies.
func markNotMeantToLoad(f *File) {
	isPage := f.Kind == discover.Command && IsDocumentationName(f.Path)
	f.NotMeantToLoad = (isPage || isTemplateName(f.Name) || isSample(f) || isInArchiveFolder(f.Name) || isOtherProgramsSkill(f)) &&
		f.Tree.Get("hooks") == nil && f.Tree.Get(schema.ServersKey) == nil
}

// isTemplateName knows the names of a blank to copy new files from, such as _template and SKILL_TEMPLATE.
func isTemplateName(name string) bool {
	before, after, found := strings.Cut(strings.ToLower(name), "template")
	rest := strings.Trim(before+after, "_-.")
	return found && (rest == "" || rest == "skill" || rest == "command" || rest == "agent")
}

// isSample recognises a skill that is there to be copied: its name says so, and it has no front matter.
func isSample(f *File) bool {
	return f.Kind == discover.Skill && f.Tree == nil && f.Front.Flaw == nil &&
		anyof.Suffix(f.Name, "example", "template", "sample")
}

// isInArchiveFolder reports whether a command or an agent lies in a folder such as archive. One in backup makes
// backups.
func isInArchiveFolder(name string) bool {
	folder, _, isBelow := strings.Cut(name, ":")
	return isBelow && folder != "backup" && discover.RoleOf(folder)&(discover.OldCopy|discover.MaybeOld) != 0
}

// isOtherProgramsSkill recognises a free-standing skill of another format: it does not open with a description, and
// lies among sources, not in a collection of skills.
func isOtherProgramsSkill(f *File) bool {
	isMeantAsFields := f.Front.Flaw != nil && f.Front.Flaw.Kind != doc.NotFirst
	if !f.Root.HoldsStandaloneSkills() || isMeantAsFields || f.Tree.Get("description") != nil {
		return false
	}
	path := source.Rel(f.Root.Repo, f.Path)
	isInCollection := strings.HasPrefix(path, schema.SkillsFolder+"/") || strings.Contains(path, "claude")
	return !isInCollection && (f.Root.ServesProgram || strings.Count(path, "/") > 1)
}
