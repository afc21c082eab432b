// Package claude models what Claude loads: what takes effect, from where, and why the rest does not. The rules,
// explain and the language server all read this one model.
//
// The model has three levels:
//
//   - A [File] is one parsed file. [Load] fills in a view for each part that it has, such as [Settings], [Hooks] or
//     [Skill], without looking at any other file.
//   - A [Folder] holds the files of one project, plugin, user or managed folder.
//   - A [Project] is everything that a session sees when it starts in one folder. Its methods apply precedence and
//     merging: [Project.Setting], [Project.Policy], [Project.Handlers], [Project.Skills], [Project.Servers] and
//     [Project.Memory].
//
// Whatever does not take effect gets a [Problem], which gives the cause and what is lost.
//
// Source files are prefixed by subject: hooks.go has the view of one file, hooks_project.go what a session makes of
// all of them, and so on. The client_ files cover other programs than Claude Code. What needs no File is in a
// subpackage.
package claude
