package mcp

import (
	"path"
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
)

var packageUnpinned = &lint.Rule{
	Name:     "mcp-package-unpinned",
	Severity: lint.Info,
	Summary:  "a server's package, image or git source has no fixed version",
	Effect:   "whatever is published under that name runs, with your permissions",
	Detail: "Covers `npx`, `bunx`, `uvx` and their like (`pnpm dlx`, `yarn dlx`, `npm exec`, `pipx run`, `uv tool " +
		"run`): a package without a version, or with a range or a tag, and a git source without a ref or on its " +
		"main branch. For `docker run` it is a published image without a tag, or with `latest`.",
	Evidence: "advice",
	Bad: `-- .mcp.json --
{"mcpServers": {"notes": {"command": "npx", "args": ["-y", "notes-server@latest"]}}}
`,
	Good: pinnedServer,
}

var containerInput = &lint.Rule{
	Name:     "mcp-container-input",
	Severity: lint.Error,
	Summary:  "a server's container is not connected to the client's pipes",
	Effect:   "the server sees the end of its input at once, and never connects",
	Detail: "`docker run` and `docker exec` need `-i`, and so do `podman` and `nerdctl`. With `-d` the command " +
		"returns at once, and with `-t` Docker refuses an input that is no terminal.",
	Evidence: "documented by Docker; reported",
	Fix:      "Adds `-i`, in place of a `-t` (unsafe).",
	Bad: `-- .mcp.json --
{"mcpServers": {"notes": {"command": "docker", "args": ["run", "--rm", "example/notes:1.2.0"]}}}
`,
	Good: `-- .mcp.json --
{"mcpServers": {"notes": {"command": "docker", "args": ["run", "-i", "--rm", "example/notes:1.2.0"]}}}
`,
}

// programName is the name of a program without its folder and Windows' suffix.
func programName(word string) string { return strings.TrimSuffix(shell.ProgramName(word), ".cmd") }

// cutLauncher finds the first of the launchers, each given as its words, and returns the words that follow it.
func cutLauncher(words []*doc.Node, launchers ...string) (launcher string, rest []*doc.Node) {
	for i, word := range words {
		for _, launcher := range launchers {
			program, verbs, _ := strings.Cut(launcher, " ")
			end := i + 1 + strings.Count(launcher, " ")
			if programName(word.Text) == program && end <= len(words) &&
				strings.Join(doc.Texts(words[i+1:end]), " ") == verbs {
				return launcher, words[end:]
			}
		}
	}
	return "", nil
}

func (e *entry) checkPackage() {
	scripts := e.program.scripts
	runsOwnScript := len(scripts) > 0 && scripts[len(scripts)-1].Interpreter != ""
	if node, name := packageOf(e.program.words); node != nil && !runsOwnScript && isUnpinned(name) {
		e.Report(packageUnpinned, node.Span, "package %s has no fixed version", doc.Quote(name))
	}
}

// packageOf finds the package that a launcher fetches, or returns nil.
func packageOf(words []*doc.Node) (node *doc.Node, name string) {
	_, words = cutLauncher(words, "npx", "bunx", "uvx", "pnpx", "pnpm dlx", "yarn dlx", "bun x", "npm exec", "pipx run",
		"uv tool run")
	for i := 0; i < len(words); i++ {
		switch option, value, hasValue := strings.Cut(words[i].Text, "="); option {
		case "-y", "--yes", "-q", "--quiet", "--silent", "--bun", "--", "--refresh", "--isolated":
		case "--from", "--package", "--spec":
			if hasValue {
				return words[i], value
			}
		case "--python", "--with", "--registry", "--index", "--index-url":
			if !hasValue {
				i++
			}
		default:
			if strings.HasPrefix(option, "-") { // nobody can say whether the next word is its value
				return nil, ""
			}
			return words[i], words[i].Text
		}
	}
	return nil, ""
}

// isUnpinned judges a package as npm or pip names it.
func isUnpinned(name string) bool {
	switch {
	case name == "", strings.ContainsAny(name[:1], "./~<"), strings.ContainsAny(name, "$%{ "):
		return false
	case anyof.Prefix(name, "git+", "github:"):
		last, _, _ := strings.Cut(name, "#subdirectory=")
		last = last[strings.LastIndexByte(last, '/')+1:]
		at := strings.IndexAny(last, "@#")
		return at < 0 || slices.Contains([]string{"main", "master", "develop", "HEAD"}, last[at+1:])
	case strings.ContainsAny(name, `:\`):
		return false
	}
	at := strings.IndexAny(name[1:], "@=<>~")
	version := strings.TrimLeft(name[at+1:], "@=v")
	return at < 0 || version == "" || !ascii.IsDigit(version[0]) || anyof.Substring(version, "*", ".x")
}

func (e *entry) checkContainer() {
	launcher, words := cutLauncher(e.program.words, "docker run", "docker exec", "docker container run",
		"podman run", "podman exec", "nerdctl run")
	switches, image := containerSwitches(words)
	if image == nil {
		return
	}
	switch verb := words[0].Parent.Children[words[0].Index()-1]; {
	case switches['d'] != nil:
		e.Report(containerInput, switches['d'].Span, "%s with -d leaves the container in the background", launcher).
			Costs("the command ends at once, so the server never connects")
	case switches['i'] == nil:
		finding := e.Report(containerInput, verb.Span, "%s has no -i, so the container gets no input", launcher).
			UnsafeFix(`add "-i"`, doc.InsertBefore(e.File.Source, words[0], "", doc.String("-i")))
		if terminal := switches['t']; terminal.Str() == "-t" || terminal.Str() == "--tty" {
			finding.UnsafeFix(`write "-i" in place of `+doc.Quote(terminal.Text), doc.SetString(terminal, "-i"))
		}
	case switches['t'] != nil && strings.HasPrefix(launcher, "docker"):
		e.Report(containerInput, switches['t'].Span, "%s with -t needs a terminal, but gets a pipe", launcher).
			Costs("Docker refuses to start the container")
	}
	// An image without an owner is mostly built on the spot.
	_, tag, _ := strings.Cut(path.Base(image.Text), ":")
	if strings.HasSuffix(launcher, "run") && strings.Contains(image.Text, "/") && (tag == "" || tag == "latest") {
		e.Report(packageUnpinned, image.Span, "image %s has no fixed version", doc.Quote(image.Text))
	}
}

// containerSwitches reads the options of docker run up to the image. Where a variable may hide some, the image is nil.
func containerSwitches(words []*doc.Node) (switches map[rune]*doc.Node, image *doc.Node) {
	switches = map[rune]*doc.Node{}
	for i := 0; i < len(words); i++ {
		option, value, hasValue := strings.Cut(words[i].Text, "=")
		switch {
		case strings.ContainsAny(option, "$%{< "), option == "-a", option == "--attach":
			return nil, nil
		case !strings.HasPrefix(option, "-"):
			return switches, words[i]
		case value == "false":
		case option == "--interactive", option == "--tty", option == "--detach":
			switches[rune(option[2])] = words[i]
		case !strings.HasPrefix(option, "--"):
			valued := strings.TrimLeft(option[1:], "itdqP")
			for _, letter := range option[1 : len(option)-len(valued)] {
				switches[letter] = words[i]
			}
			if len(valued) == 1 && !hasValue {
				i++
			}
		case !hasValue && i+1 < len(words) && !strings.HasPrefix(words[i+1].Text, "-") && !isContainerSwitch(option):
			i++
		}
	}
	return nil, nil
}

func isContainerSwitch(option string) bool {
	return slices.Contains([]string{
		"--rm", "--init", "--privileged", "--read-only", "--quiet", "--publish-all", "--no-healthcheck", "--replace",
		"--oom-kill-disable", "--sig-proxy", "--use-api-socket", "--disable-content-trust",
	}, option)
}
