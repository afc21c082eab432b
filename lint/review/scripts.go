package review

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/effect"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/shell"
)

// compareScripts reports the scripts that both sides run, and whose text has changed.
func (p pair) compareScripts(topic Topic, before, after []effect.Fact) {
	wasRun := map[string]bool{}
	for i := range before {
		for _, script := range p.before.invocationOf(&before[i]).scripts {
			wasRun[script] = true
		}
	}
	// A script is told of once, and as a guard's if any guard runs it.
	for _, guards := range [...]bool{true, false} {
		for i := range after {
			for _, script := range p.after.invocationOf(&after[i]).scripts {
				if wasRun[script] && after[i].Guards() == guards {
					p.compareScript(topic, &after[i], script)
				}
			}
		}
	}
}

// maxScriptFiles bounds the search for the files that a script uses.
const maxScriptFiles = 50

// compareScript also compares the files beside a script that it names, such as its modules and its lists of patterns.
func (p pair) compareScript(topic Topic, runner *effect.Fact, script string) {
	if p.comparedScripts[script] || !source.Exists(p.after.fsys, script) {
		return
	}
	p.comparedScripts[script] = true
	for files, i := []string{script}, 0; i < min(len(files), maxScriptFiles); i++ {
		path := files[i]
		old, now := p.before.text(path), p.after.text(path)
		if shell.HasScriptExtension(path) || i == 0 {
			files = p.appendNamed(files, filepath.Dir(path), now, 2)
		}
		if old == now || i > 0 && p.comparedScripts[path] {
			continue
		}
		p.comparedScripts[path] = true
		direction, message := Changed, p.name(path)+" has changed; "+describeRunner(runner)+" runs it"
		if i > 0 {
			message = p.name(path) + " has changed; " + describeRunner(runner) + " runs " + p.name(script) +
				", which names it"
		}
		if runner.Guards() && waysToBlock(now) < waysToBlock(old) {
			direction, message = Wider, message+", and it has fewer ways to block a call"
		}
		p.add(direction, topic, place{path, firstDifferentLine(old, now)}, p.name(path), message)
	}
}

// appendNamed adds the files of a folder whose names, without their extensions, are words of the text.
func (p pair) appendNamed(files []string, dir, text string, depth int) []string {
	entries, _ := p.after.confined.ReadDir(dir) // a folder that cannot be listed has none
	slices.SortFunc(entries, func(a, b source.DirEntry) int { return strings.Compare(a.Name, b.Name) })
	for _, entry := range entries {
		path, word := filepath.Join(dir, entry.Name), entry.Name
		// Only an import leaves the extension out.
		if extension := filepath.Ext(word); slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".rb"},
			extension) {
			word = strings.TrimSuffix(word, extension)
		}
		switch {
		case entry.Name[0] == '.' || filepath.Ext(word) == ".md" || p.after.File(path) != nil:
		case slices.Contains(files, path) || !namesFile(text, word, word != entry.Name):
		case !entry.Type.IsDir():
			files = append(files, path)
		case depth > 0:
			files = p.appendNamed(files, path, text, depth-1)
		}
	}
	return files
}

// namesFile reports whether the word stands by itself in a line. The name of a module must do so in one that imports.
func namesFile(text, word string, isModule bool) bool {
	for line := range strings.Lines(text) {
		before, after, found := strings.Cut(line, word)
		if !found || before != "" && ascii.IsWord(before[len(before)-1]) || ascii.StartsWord(after) {
			continue
		}
		if !isModule || strings.Contains(line, "import") || strings.Contains(line, "from") ||
			strings.Contains(line, "require") ||
			strings.HasPrefix(after, ".") {
			return true
		}
	}
	return false
}

// waysToBlock counts the places where a script exits with 2, or says that it denies, blocks or asks.
func waysToBlock(text string) (count int) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); anyof.Prefix(line, "#", "//") {
			continue
		}
		line = strings.NewReplacer("'", `"`, `\`, "").Replace(line)
		for _, way := range [...]string{"exit 2", "exit(2)", "return 2", `"deny"`, `"block"`, `"ask"`} {
			count += strings.Count(line, way)
		}
	}
	return count
}

func firstDifferentLine(old, now string) int {
	same := 0
	for same < min(len(old), len(now)) && old[same] == now[same] {
		same++
	}
	return 1 + strings.Count(now[:min(same, max(len(now)-1, 0))], "\n")
}

func describeRunner(fact *effect.Fact) string {
	switch {
	case fact.Handler != nil:
		return "a " + fact.Name + " hook"
	case fact.Server != nil:
		return "the server " + name(fact.Name)
	}
	return name(fact.Name)
}
