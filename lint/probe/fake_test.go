package probe_test

import (
	"bufio"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"mcplint/lint/probe/probetest"
)

// serveArgument makes the test binary a server, with the fault or the script that the next argument names.
// That is in hexadecimal, because findings mask what they quote of a server's arguments.
const serveArgument = "serve"

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == serveArgument {
		fault, _ := hex.DecodeString(os.Args[2])
		serveStdio(string(fault))
		return
	}
	// These tests mostly wait, so more of them can run at once than there are cores.
	_ = flag.Set("test.parallel", "16")
	os.Exit(m.Run())
}

type object = map[string]any

type request struct {
	ID     any
	Method string
	Params struct {
		Cursor string
		Meta   object `json:"_meta"`
	}
}

func tool(name string) object {
	return object{"name": name, "description": "Finds a note.", "inputSchema": object{"type": "object"}}
}

func with(base object, key string, value any) object {
	base[key] = value
	return base
}

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// reply is the fake server's answer on any transport, or nil for none.
func reply(fault string, r request) object {
	message := object{"jsonrpc": "2.0", "id": r.ID}
	result := resultOf(fault, r)
	switch {
	case r.ID == nil || r.Method == "", fault == "silent", fault == "ignores "+r.Method:
		return nil
	case result == nil:
		return with(message, "error", object{"code": -32601, "message": "Method not found"})
	case fault == "fails "+r.Method:
		return with(message, "error", object{"code": -32603, "message": "no database"})
	case fault == "null error":
		message["error"] = nil
	case fault == "no jsonrpc":
		delete(message, "jsonrpc")
	case fault == "extra key":
		message["status"] = "ok"
	case fault == "string id":
		message["id"] = fmt.Sprint(r.ID)
	}
	return with(message, "result", result)
}

func resultOf(fault string, r request) object {
	if fault == "newest protocol" && r.Params.Meta == nil {
		return nil
	}
	switch r.Method {
	case "server/discover":
		if fault == "newest protocol" {
			return object{"supportedVersions": []string{"2026-07-28"}, "capabilities": object{"tools": object{}}}
		}
	case "initialize":
		return initializeResult(fault)
	case "tools/list":
		return toolsResult(fault, r.Params.Cursor)
	case "prompts/list":
		return object{"prompts": []object{{"name": "review"}}}
	case "resources/list":
		return object{"resources": []object{{"name": "a", "uri": "note://a"}}}
	case "resources/templates/list":
		if fault != "no templates" {
			return object{"resourceTemplates": []object{}}
		}
	}
	return nil
}

func initializeResult(fault string) object {
	capabilities := object{"tools": object{}, "prompts": object{}, "resources": object{}}
	result := object{"protocolVersion": "2025-11-25", "capabilities": capabilities,
		"serverInfo": object{"name": "fake", "version": "1"}}
	if version, found := strings.CutPrefix(fault, "protocol "); found {
		result["protocolVersion"] = version
	}
	switch fault {
	case "no version":
		result["serverInfo"] = object{"name": "fake"}
	case "no serverInfo":
		delete(result, "serverInfo")
	case "tools true":
		capabilities["tools"] = true
	case "undeclared tools", "only prompts":
		delete(capabilities, "tools")
	case "no tools":
		result["capabilities"] = object{"tools": object{}}
	case "long instructions":
		result["instructions"] = strings.Repeat("📝", 1025)
	case "tells secret":
		result["instructions"] = "Use " + os.Getenv("NOTES_TOKEN")
	case "tells surroundings":
		dir, _ := os.Getwd()
		result["instructions"] = encode(object{"dir": dir, "args": os.Args[3:], "env": os.Environ()})
	}
	return result
}

func toolsResult(fault, cursor string) object {
	tools := []object{tool("find")}
	if fault == "same page" {
		return object{"tools": []object{tool("find")}, "nextCursor": "1"}
	}
	page, _ := strconv.Atoi(cursor)
	switch fault {
	case "no tools", "only prompts":
		tools = []object{}
	case "three pages", "endless pages":
		tools = []object{tool("find" + cursor)}
		if page < 2 || fault == "endless pages" {
			return object{"tools": tools, "nextCursor": strconv.Itoa(page + 1)}
		}
	case "floods tools":
		return object{"tools": make([]int, 200_000), "nextCursor": strconv.Itoa(page + 1)}
	case "long description":
		tools = []object{with(tool("find"), "description", strings.Repeat("word ", 500))}
	case "long name":
		tools = append(tools, tool(strings.Repeat("n", 128)))
	case "equal names":
		tools = append(tools, tool("find"))
	case "empty schema":
		tools = append(tools, with(tool("list"), "inputSchema", object{}))
	case "bad schema":
		tools = append(tools, with(tool("list"), "inputSchema",
			object{"type": "object", "properties": object{"a": object{"type": "str"}}}))
	case "bad title":
		tools = append(tools, with(tool("list"), "title", 1))
	case "combinator":
		tools = []object{with(tool("find"), "inputSchema", object{"type": "object", "anyOf": []object{{}}})}
	}
	return object{"tools": tools, "nextCursor": nil}
}

func serveStdio(fault string) {
	if strings.HasPrefix(fault, "{") {
		_ = probetest.ServeStdio(fault, os.Stdin, os.Stdout)
		return
	}
	misbehaveAtStart(fault)
	lines, unflushed := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	var held request
	for lines.Scan() {
		var r request
		if json.Unmarshal(lines.Bytes(), &r) != nil || r.Method == "tools/call" || fault == "exits on "+r.Method {
			os.Exit(3)
		}
		if fault == "asks for roots" && r.Method == "tools/list" {
			fmt.Println(`{"jsonrpc":"2.0","id":"r","method":"roots/list"}`)
			held = r
			continue
		}
		if strings.Contains(lines.Text(), `"uri":"file:///`) {
			r = held
		}
		if message := reply(fault, r); fault == "never flushes" {
			fmt.Fprintln(unflushed, encode(message))
		} else if message != nil {
			fmt.Print(framed(fault, r, message))
		} else if answer, found := strings.CutPrefix(fault, "answers with "); found {
			fmt.Println(answer)
		}
	}
	_ = unflushed.Flush()
	if strings.Contains(fault, "children") {
		time.Sleep(time.Minute)
	}
}

func misbehaveAtStart(fault string) {
	switch fault {
	case "crashes":
		fmt.Fprintln(os.Stderr, "Traceback (most recent call last):\n  File \"s.py\", line 1\nModuleNotFoundError: No module named 'mcp.server'")
		os.Exit(1)
	case "leaks secret":
		fmt.Println("using", os.Getenv("NOTES_TOKEN"))
		fmt.Fprintln(os.Stderr, "error: the service refused", os.Getenv("NOTES_TOKEN"), "\x1b[2J")
		os.Exit(1)
	case "never serves":
		os.Exit(0)
	case "banner":
		fmt.Println("Server started\n{\"level\":\"info\"}")
	case "banner without newline":
		fmt.Print("Loading...")
	case "much stderr":
		fmt.Fprint(os.Stderr, strings.Repeat("error: nothing is wrong\n", 50_000))
	case "slow start":
		time.Sleep(3 * time.Second)
	case "floods lines":
		flood(os.Stdout, "spam\n")
	case "floods one line":
		flood(os.Stdout, "spam")
	case "floods stderr":
		flood(os.Stderr, "spam\n")
	case "floods requests":
		flood(os.Stdout, `{"jsonrpc":"2.0","id":1,"method":"ping"}`+"\n")
	case "leaves children", "silent with children":
		leaveChildren(fault)
	}
}

func flood(out *os.File, text string) {
	for chunk := strings.Repeat(text, 4096); ; {
		_, _ = out.WriteString(chunk)
	}
}

func framed(fault string, r request, message object) string {
	text := encode(message)
	switch {
	case fault == "pretty":
		data, _ := json.MarshalIndent(message, "", "  ")
		return string(data) + "\n"
	case fault == "content length":
		return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(text), text)
	case fault == "crlf":
		return text + "\r\n\r\n"
	case fault == "logs replies":
		return "sending " + text + "\n" + text + "\n"
	case fault == "never a newline":
		return text
	case r.Method != "initialize":
	case fault == "no newline":
		return text
	case fault == "spoils reply":
		return "ready" + text + "\n"
	case fault == "byte order mark":
		return "\ufeff" + text + "\n"
	}
	return text + "\n"
}
