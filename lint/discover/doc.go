// Package discover walks a repository and finds Claude's files. For each it gives an [Entry]: its [Kind], the [Root]
// that it belongs to and, if Claude never reads it there, why it is a [Stray]. It goes by names, and reads only the
// few files that steer the walk, such as manifests and .gitignore.
//
// [Walk] runs a queue of tasks on all cores. Each folder's task has a visitor for its kind of folder, which classifies
// the listing and queues the children:
//
//   - project.go: any plain folder
//   - claude_folder.go: .claude
//   - components.go: folders of skills, commands, agents, rules and output styles
//   - plugin.go: .claude-plugin, and a plugin's root
//   - managed.go, user.go, clients.go: managed, personal and other programs' files
//   - user_copy.go: the user's folder under another name, as dotfiles keep it
//
// role.go has the one table of the folder names that mean something, such as testdata and templates.
package discover
