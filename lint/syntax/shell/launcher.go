package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"mcplint/lint/syntax/ascii"
)

// Script is a file that a command runs.
type Script struct {
	Word
	// Interpreter is the program that reads the file, or "" if it is run by its path.
	Interpreter string
	// Dir is the folder that an option such as --directory changes to first.
	Dir *Word
}

// launcher is an interpreter, or a runner that starts one.
type launcher struct {
	names []string
	// inline are the options that give the program in another way than as a file.
	inline []string
	// valued are the options that take the next word, and chdir those whose value is the working folder.
	valued, chdir []string
	// verbs are the subcommands that run something. Without a verb a launcher runs nothing, unless it interprets.
	verbs []string
	// interprets means that its operand is a file, and starts that it may be another program.
	interprets, starts bool
	// language is that of the code and the packages that it runs, where several programs share one.
	language string
}

// The languages that have several interpreters and runners.
const (
	Python     = "python"
	JavaScript = "javascript"
)

var launchers = [...]launcher{
	{
		names: []string{"sh", "bash", "dash", "zsh", "ksh", "ash", "fish"}, interprets: true,
		inline: []string{"-c", "-s", "-n"}, valued: []string{"-o", "-O", "-eo", "-euo", "-euxo", "--rcfile"},
	},
	{names: []string{"source", "."}, interprets: true},
	{
		names: []string{"python", "py", "pypy"}, interprets: true, language: Python,
		inline: []string{"-c", "-m"}, valued: []string{"-W", "-X"},
	},
	{
		names: []string{"node", "nodejs", "tsx", "ts-node"}, interprets: true, language: JavaScript,
		inline: []string{"-e", "-p", "--eval", "--print", "--run", "--test", "--check"},
		valued: []string{
			"-r", "--require", "--import", "--loader", "--experimental-loader", "--env-file", "--tsconfig", "--project",
			"-P", "-C",
		},
		chdir: []string{"--cwd", "--dir"},
	},
	{
		names: []string{"bun", "deno"}, interprets: true, verbs: []string{"run"}, language: JavaScript,
		inline: []string{"-e", "-p", "--eval", "--print", "--filter"},
		valued: []string{"-r", "--preload", "-c", "--config", "--env-file", "--import-map"}, chdir: []string{"--cwd"},
	},
	{
		names: []string{"ruby", "perl", "php", "lua", "Rscript", "osascript"}, interprets: true,
		inline: []string{"-e", "-E", "-r", "-S", "-C"}, valued: []string{"-I", "-d", "-l"},
	},
	{
		names: []string{"pwsh", "powershell"}, interprets: true,
		inline: []string{"-c", "-Command", "-command", "-EncodedCommand"},
		valued: []string{"-ExecutionPolicy", "-executionpolicy", "-ep", "-WindowStyle"},
	},
	{
		names: []string{"uv"}, verbs: []string{"run"}, starts: true, language: Python,
		inline: []string{"-m", "--module"},
		valued: []string{
			"--with", "--with-requirements", "--with-editable", "--project", "--python", "-p", "--env-file", "--extra",
			"--group", "--package", "--index", "--cache-dir",
		},
		chdir: []string{"--directory"},
	},
	{names: []string{"uvx"}, starts: true, language: Python, valued: []string{"--from", "--with", "--python"}},
	{
		names: []string{"poetry", "pipenv", "pdm", "pipx"}, verbs: []string{"run"}, starts: true,
		language: Python, chdir: []string{"-C", "--directory"},
	},
	{names: []string{"bundle"}, verbs: []string{"exec"}, starts: true, language: "ruby"},
	{names: []string{"mise"}, verbs: []string{"exec"}, starts: true, chdir: []string{"-C", "--cd"}},
	{
		names: []string{"npx", "bunx", "pnpx"}, starts: true, language: JavaScript,
		inline: []string{"-c", "-w", "--workspace"}, valued: []string{"-p", "--package", "--prefix"},
	},
	{
		names: []string{"pnpm", "npm", "yarn"}, verbs: []string{"exec", "dlx"}, starts: true, language: JavaScript,
		inline: []string{"-c", "-w", "--workspace", "--filter", "-F", "-r"}, chdir: []string{"-C", "--dir", "--cwd"},
	},
}

// runner is what is known about a program that runs others. At most one field is set.
type runner struct {
	launcher *launcher
	wrapper  *wrapper
}

var runners = sync.OnceValue(func() map[string]runner {
	byName := make(map[string]runner, 4*len(launchers)+len(wrappers))
	for i := range launchers {
		for _, name := range launchers[i].names {
			byName[name] = runner{launcher: &launchers[i]}
		}
	}
	for i := range wrappers {
		byName[wrappers[i].name] = runner{wrapper: &wrappers[i]}
	}
	return byName
})

func findRunner(program string) runner {
	if strings.HasPrefix(program, "py") {
		program = strings.TrimRight(program, ascii.Digits+".")
	}
	return runners()[program]
}

// LanguageOf is Python or JavaScript for their interpreters and runners, the name of any other interpreter, or "".
func LanguageOf(program string) string {
	if known := findRunner(program).launcher; known != nil {
		return cmp.Or(known.language, program)
	}
	return ""
}

// Scripts lists the files that the command runs: its program if that is a path or a script's name,
// and then the file that it gives to an interpreter, directly or through a runner such as uv or npx.
func (c *Command) Scripts() []Script {
	c = c.Unwrapped()
	var scripts []Script
	if name := c.Name(); strings.Contains(name, "/") || HasScriptExtension(name) {
		scripts = append(scripts, Script{Word: c.Words[0]})
	}
	var dir *Word
	for known := findRunner(c.Program()).launcher; known != nil; {
		words := known.operands(c.Words[1:], &dir)
		if len(words) == 0 {
			break
		}
		started := &Command{Words: words}
		if next := findRunner(started.Program()).launcher; known.starts && next != nil {
			c, known = started, next
			continue
		}
		if known.takesAsFile(words[0]) {
			scripts = append(scripts, Script{words[0], c.Program(), dir})
		}
		break
	}
	return scripts
}

func (l *launcher) takesAsFile(word Word) bool {
	_, text, _ := word.Anchor() // the colon of a leading ${NAME:-default} is no URL's
	const afterDrive = 1        // the colon of C:
	switch {
	case strings.LastIndex(text, ":") > afterDrive, strings.HasPrefix(text, "@"): // a URL or a package
		return false
	case l.starts:
		return l.names[0] == "uv" && path.Ext(text) == ".py"
	}
	return HasScriptExtension(text) || strings.Contains(text, "/")
}

// operands skips the launcher's options and verb. It returns nothing if no file or program follows.
func (l *launcher) operands(words []Word, dir **Word) []Word {
	verbSeen := l.verbs == nil
	for ; len(words) > 0; words = words[1:] {
		text := words[0].Text()
		option, value, joined := strings.Cut(text, "=")
		switch {
		case !verbSeen && slices.Contains(l.verbs, text):
			verbSeen = true
		case !isOption(text) && (verbSeen || l.interprets):
			return words
		case !isOption(text), text == "-", l.isInline(option):
			return nil
		case slices.Contains(l.chdir, option) && joined:
			*dir = new(execWord(value))
		case slices.Contains(l.chdir, option) && len(words) > 1:
			words = words[1:]
			*dir = &words[0]
		case slices.Contains(l.valued, text) && len(words) > 1:
			words = words[1:]
		}
	}
	return nil
}

// isInline also knows short options that are run together, as in perl -ne and bash -lc.
func (l *launcher) isInline(option string) bool {
	const longestCluster = len("-euxc")
	clustered := len(option) <= longestCluster && !strings.HasPrefix(option, "--") && !slices.Contains(l.valued, option)
	return slices.ContainsFunc(l.inline, func(inline string) bool {
		return inline == option || clustered && len(inline) == len("-c") && strings.Contains(option, inline[1:])
	})
}

// IsLauncher reports whether the program is a known interpreter, runner or wrapper.
func (c *Command) IsLauncher() bool {
	return findRunner(c.Program()) != runner{}
}
