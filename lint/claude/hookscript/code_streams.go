package hookscript

import "strings"

// descriptor is the number of the standard stream that a value stands for, or 0 for any other.
func (m *machine) descriptor(v *value, at place) int {
	switch {
	case v.is("stdout"), v.isNumber("1"):
		return stdout
	case v.is("stderr"), v.isNumber("2"):
		return stderr
	}
	return max(m.standardStream(v, at), 0)
}

// printTo prints on what may be a standard stream, a file, or not known.
func (m *machine) printTo(target *value, c *call, values ...*value) {
	for _, target := range target.alternatives() {
		if target.kind <= foreignKind {
			m.stderr, m.mayAnswer, m.facts.Prints = m.tick(), true, true
		}
	}
	m.eachPath(target, func(target *value) *value {
		if descriptor := m.descriptor(target, c.at); descriptor != 0 {
			for _, v := range values {
				m.write(descriptor, v, c.at)
			}
		}
		return unknown
	})
}

func (m *machine) callOutput(name string, c *call) *value {
	switch name {
	case "print", "console.log", "console.info", "console.debug", "console.error", "console.warn":
		target := c.argument(-1, "file")
		if name == "console.error" || name == "console.warn" {
			target = library("stderr")
		} else if target.kind == absentKind {
			target = library("stdout")
		}
		if c.spread {
			c.arguments = append(c.arguments, unknown)
		}
		m.printTo(target, c, append(c.arguments, newline)...)
	case "stdout.write", "stderr.write", "stdout.writeSync", "stderr.writeSync", "stdout.end", "stderr.end",
		"stderr.writelines":
		stream, _, _ := strings.Cut(name, ".")
		if c.first() != absent {
			m.printTo(library(stream), c, c.first())
		}
		if done := c.argument(1, ""); done.kind == functionKind {
			m.invoke(done, &call{at: c.at})
		}
	case "json.dump":
		m.printTo(c.argument(1, "fp"), c, encoded(c.first()))
	case "fs.writeSync", "fs.writeFileSync", "fs.writeFile", "os.write", "Bun.write":
		if m.descriptor(c.first(), c.at) == 0 {
			m.facts.KeepsState = true
		} else {
			m.printTo(c.first(), c, c.argument(1, ""))
		}
	case "logging.getLogger":
		return library("logging")
	case "logging.basicConfig", "logging.StreamHandler":
		m.facts.Appends = m.facts.Appends || c.argument(-1, "filename") != absent
		m.logsToStdout = m.logsToStdout || c.argument(0, "stream").is("stdout") &&
			c.argument(-1, "level").is("logging.INFO")
	case "logging.info", "logging.warning", "logging.error", "logging.critical", "logging.exception":
		if m.logsToStdout {
			m.write(stdout, m.concatTexts([]*value{c.first(), unknown}), c.at)
		} else {
			m.stderr = m.tick()
		}
	case "sys.exit", "exit", "quit", "os._exit", "SystemExit", "process.exit", "Deno.exit":
		m.exitWith(c)
	default:
		return nil
	}
	return unknown
}

func (m *machine) exitWith(c *call) {
	m.decide(c.first())
	m.exit(m.each(c.first(), func(status *value) *value {
		switch {
		case status.isNothing():
			return m.status.value
		case status.kind == textKind && m.unit.language == python: // a message
			m.write(stderr, status, c.at)
			return failure
		}
		return status
	}), c.at)
}

func (m *machine) callInput(name string, c *call) *value {
	switch first := c.first(); name {
	case "stdin.read", "stdin.readline", "stdin.text", "input":
		if first != absent && name != "input" || m.unit.language == javascript && name == "stdin.read" {
			return m.peekStdin()
		}
		return m.readStdin(c.at)
	case "stdin.json":
		return m.decode(m.readStdin(c.at))
	case "json.load", "stream/consumers.json":
		return m.decode(m.readFile(first, c.at))
	case "fs.readFileSync", "fs.readFile", "stream/consumers.text", "Deno.readTextFile":
		return m.readFile(first, c.at)
	case "stdin.setEncoding", "stdin.resume", "stdin.stream":
		return library("stdin")
	case "stdin.isatty":
		return no
	case "stdin.on", "stdin.once":
		m.listen(c)
		return library("stdin")
	case "readline.createInterface":
		if m.member(first, "input", c.at).is("stdin") {
			return library("stdin")
		}
	case "Response", "io.TextIOWrapper":
		if first.is("stdin") || first.is("stdout") || first.is("stderr") {
			return first
		}
	case "os.getenv", "env.get":
		return m.orDefault(m.index(library("env"), first), c.argument(1, "default"))
	}
	return nil
}

// listen follows a listener on stdin. The event comes in one piece.
func (m *machine) listen(c *call) {
	listener := c.argument(1, "")
	switch event, _ := c.first().known(); event {
	case "data", "line", "readable":
		m.invoke(listener, &call{at: c.at, arguments: []*value{m.peekStdin()}})
	case "end", "close":
		run := func() { m.invoke(listener, &call{at: c.at}) }
		if m.inPromise {
			run()
		} else {
			m.later = append(m.later, run)
		}
	default:
		m.callBack(c)
	}
}
