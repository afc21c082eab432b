package hookscript

import (
	"path/filepath"
	"strings"

	"mcplint/lint/syntax/anyof"
)

func (m *machine) callSystem(name string, c *call) *value {
	switch first := c.first(); name {
	case "pathlib.Path":
		if len(c.arguments) > 0 && first.miss == nil {
			return &value{kind: fileKind, text: m.joinPath(c.arguments).text}
		}
	case "os.path.join", "path.join", "path.resolve", "os.path.abspath", "os.path.realpath":
		if len(c.arguments) > 0 && first.miss == nil {
			return m.joinPath(c.arguments)
		}
	case "os.path.dirname", "path.dirname":
		if path, isKnown := first.known(); isKnown {
			return pathText(directoryOf(path))
		}
	case "process.cwd", "os.getcwd":
		return m.dir.value
	case "process.chdir", "os.chdir":
		m.set(m.dir, unknown)
	case "open":
		return m.open(first, c.argument(1, "mode"), c.at)
	case "os.remove", "os.unlink", "os.mkdir", "os.replace", "os.open", "fs.unlinkSync", "fs.rmSync", "fs.openSync",
		"sqlite3.connect":
		m.facts.KeepsState = true
	case "fs.appendFileSync", "fs.appendFile", "fs.createWriteStream":
		m.facts.Appends = true
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output", "subprocess.Popen",
		"os.system", "Bun.spawn", "Bun.spawnSync":
		m.start(c)
	default:
		switch {
		case strings.HasPrefix(name, "child_process."):
			m.start(c)
		case strings.HasPrefix(name, "os.exec"):
			m.loseSight()
		case anyof.Prefix(name, "fetch", "http.", "https.", "urllib.request.", "socket."):
			m.pass(c.arguments...)
			m.facts.CallsOut = true
		case anyof.Prefix(name, "fs.", "os.", "shutil.", "logging.") &&
			!anyof.Prefix(name, "fs.read", "fs.exists", "fs.stat", "os.path.", "os.homedir"):
			m.facts.CallsOut = true
		}
	}
	return nil
}

func (m *machine) joinPath(parts []*value) *value {
	joined := ""
	for _, part := range parts {
		if next := m.spell(part); joined == "" || filepath.IsAbs(next) {
			joined = next
		} else {
			joined += "/" + next
		}
	}
	return &value{kind: textKind, text: joined, fromEvent: derived(parts...).fromEvent}
}

func (m *machine) open(path, mode *value, at place) *value {
	if path.isNumber("0") || m.standardStream(path, at) == 0 {
		return library("stdin")
	}
	m.pass(path)
	if strings.ContainsAny(mode.text, "awx+") {
		m.writeFile(!strings.ContainsAny(mode.text, "wx+"))
	} else {
		m.facts.ReadsFile = true
	}
	return &value{kind: fileKind, text: m.spell(path)}
}

// start allows for a program that the script starts.
func (m *machine) start(c *call) {
	var words []*value
	changesSetting := c.argument(-1, "env") != absent || c.argument(-1, "cwd") != absent ||
		len(m.environment.members) > 0
	for _, v := range c.arguments {
		switch v.kind {
		case listKind:
			// The items that are not known may be options.
			words = append(words, v.items...)
			changesSetting = changesSetting || v.open
		case objectKind:
			changesSetting = changesSetting || v.object.find("env") != nil || v.object.find("cwd") != nil
		case textKind:
			m.pass(v)
			for word := range strings.FieldsSeq(v.text) {
				words = append(words, text(word, v.at))
			}
		default:
			words = append(words, v)
		}
	}
	m.spawn(words, c.at, changesSetting)
	m.facts.Prints, m.lastText = true, nil // the program may give the reason
}
