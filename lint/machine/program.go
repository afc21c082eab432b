package machine

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/source"
)

var (
	errNotOnPath     = errors.New("is not on PATH")
	errMissing       = errors.New("does not exist")
	errNotExecutable = errors.New("is not executable")
)

// Program finds the file that the command names, through the server's own PATH and from its own folder.
func (l *Launch) Program() (string, error) {
	path, err := findProgram(l.Command, l.Dir, l.Env)
	if err != nil {
		return "", fmt.Errorf("%s %w", doc.Quote(l.Hide(l.Command)), err)
	}
	return path, nil
}

// findProgram is not exec.LookPath, which knows only the PATH and the folder of this process.
func findProgram(command, dir string, env Environment) (string, error) {
	if !isBare(command) {
		return runnable(Absolute(dir, command), env)
	}
	failure := errNotOnPath
	for _, folder := range filepath.SplitList(env.Get("PATH")) {
		path, err := runnable(filepath.Join(Absolute(dir, folder), command), env)
		if err == nil {
			return path, nil
		}
		if errors.Is(err, errNotExecutable) {
			failure = err
		}
	}
	return "", failure
}

func isBare(command string) bool { return !strings.Contains(filepath.ToSlash(command), "/") }

// Absolute resolves a path from a folder.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// runnable checks a path, which on Windows may leave out an extension of PATHEXT.
func runnable(path string, env Environment) (string, error) {
	endings := []string{""}
	if onWindows {
		known := filepath.SplitList(strings.ToLower(cmp.Or(env.Get("PATHEXT"), ".com;.exe;.bat;.cmd")))
		if !slices.Contains(known, strings.ToLower(filepath.Ext(path))) {
			endings = known
		}
	}
	for _, ending := range endings {
		info, err := disk.Stat(path + ending)
		switch {
		case err != nil:
		case info.Mode.IsDir(), !onWindows && info.Mode&0o111 == 0:
			return "", errNotExecutable
		default:
			return path + ending, nil
		}
	}
	return "", errMissing
}

// managers are the tools that put a folder on PATH from a shell's profile, by a folder in that path.
var managers = [...]struct{ folder, name string }{
	{"nvm", "nvm"}, {"fnm", "fnm"}, {"fnm_multishells", "fnm"}, {"volta", "Volta"}, {"nodenv", "nodenv"},
	{"pyenv", "pyenv"}, {"rbenv", "rbenv"}, {"asdf", "asdf"}, {"mise", "mise"}, {"sdkman", "SDKMAN"},
	{"conda", "conda"}, {"miniconda3", "conda"}, {"anaconda3", "conda"}, {"miniforge3", "conda"},
	{"venv", virtualEnvironment}, {"virtualenvs", virtualEnvironment},
}

const virtualEnvironment = "a virtual environment"

// managerOf names what puts a program on the terminal's PATH, or is "" if an application would find it too.
func (h *Host) managerOf(program string) string {
	prefix := filepath.Dir(filepath.Dir(program))
	if source.Exists(disk, filepath.Join(prefix, "pyvenv.cfg")) || prefix == h.Env.Get("VIRTUAL_ENV") {
		return virtualEnvironment
	}
	if prefix == h.Env.Get("CONDA_PREFIX") {
		return "conda"
	}
	// On Windows the other tools change the PATH of the whole account.
	if onWindows {
		return ""
	}
	for folder := range strings.SplitSeq(strings.TrimPrefix(filepath.Dir(program), h.Locations.Home), "/") {
		for _, manager := range managers {
			if strings.TrimPrefix(folder, ".") == manager.folder {
				return manager.name
			}
		}
	}
	return ""
}
