// Package input defines one test case for Claude Code: a small project as a txtar archive, whose header says which
// facts to compare.
package input

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// Key is a key of an input's header. The keys of package linttest may stand there too.
type Key string

// The keys.
const (
	About  Key = "about"
	Family Key = "family"
	// Needs is a fact that holds if Claude keeps what the input declares. If it does not hold, mcplint must have a
	// finding.
	Needs Key = "needs"
	// Asks is a fact that is only compared. A final "*" matches any suffix.
	Asks Key = "asks"
	// Valid marks an input that was written to be correct.
	Valid Key = "valid"
	// Call is a tool's name and its JSON input, for the stand-in model to ask for.
	Call Key = "call"
	// Event is the event whose hooks mcplint runs too.
	Event Key = "event"
	// Plugin is a folder for --plugin-dir.
	Plugin Key = "plugin"
	// Dormant is a server that is switched off, so that it is listed and never started.
	Dormant Key = "dormant"
	// Setup is a subcommand of Claude Code to run before the session.
	Setup Key = "setup"
	// Share is equal for inputs that cannot affect each other, and so may share a session.
	Share Key = "share"
	// Quiet keeps the session from running a hook or sending a prompt.
	Quiet  Key = "quiet"
	Encode Key = "encode"
)

// SharesByTurns is the Share of inputs that consist of settings alone, which one session reads one after another.
const SharesByTurns = "turns"

// SharesStart is the Share of inputs that ask only what a session has at its start.
const SharesStart = "start"

// SharesServers is the Share of inputs that consist of one scripted server, which is started.
const SharesServers = "servers"

// ID is a placeholder that Seal replaces with a unique name.
const ID = "@ID@"

// StandIn is the only address that a session can reach.
const StandIn = "127.0.0.1:8471"

// Input is a project and the facts to compare on it. Its methods return copies.
type Input struct {
	Header []string
	Files  []txtar.File
}

// New starts an input.
func New(format string, args ...any) Input { return Input{}.With(About, fmt.Sprintf(format, args...)) }

// Parse reads an archive.
func Parse(text string) Input {
	archive := txtar.Parse([]byte(text))
	return Input{strings.FieldsFunc(string(archive.Comment), func(r rune) bool { return r == '\n' }), archive.Files}
}

func (in Input) String() string {
	return string(txtar.Format(&txtar.Archive{Comment: []byte(strings.Join(in.Header, "\n")), Files: in.Files}))
}

// With adds a header line for each value.
func (in Input) With(key Key, values ...string) Input {
	in.Header = slices.Clip(in.Header)
	for _, value := range values {
		in.Header = append(in.Header, string(key)+": "+value)
	}
	return in
}

// WithFlag adds a boolean key to the header, if on is true.
func (in Input) WithFlag(key Key, on bool) Input {
	if on {
		return in.With(key, "yes")
	}
	return in
}

// Without removes the header lines of those keys.
func (in Input) Without(keys ...Key) Input {
	in.Header = slices.DeleteFunc(slices.Clone(in.Header), func(line string) bool {
		key, _, _ := strings.Cut(line, ":")
		return slices.Contains(keys, Key(key))
	})
	return in
}

// All lists the values of a key.
func (in Input) All(key Key) (values []string) {
	for _, line := range in.Header {
		if value, found := strings.CutPrefix(line, string(key)+": "); found {
			values = append(values, value)
		}
	}
	return values
}

// Get is the value of a key, or "".
func (in Input) Get(key Key) string { return strings.Join(in.All(key), " ") }

// File adds a file. Content that is no string is written as JSON.
func (in Input) File(name string, content any) Input {
	text, isText := content.(string)
	if !isText {
		text = encode(content, "  ")
	}
	in.Files = append(slices.Clip(in.Files), txtar.File{Name: name, Data: []byte(text)})
	return in
}

// ManagedFolder holds an input's managed files.
const ManagedFolder = "home/managed"

// HasManaged reports whether the input has any.
func (in Input) HasManaged() bool {
	return slices.ContainsFunc(in.Files, func(file txtar.File) bool {
		return strings.HasPrefix(file.Name, ManagedFolder+"/")
	})
}

// Hash identifies the input by its content, ignoring its description.
func (in Input) Hash() string {
	sum := sha256.Sum256([]byte(in.Without(About, Family, Valid).String()))
	letters := sum[:10]
	for i := range letters {
		letters[i] = 'a' + letters[i]%26
	}
	return "q" + string(letters)
}

// Seal replaces ID with a name that follows from the content.
func (in Input) Seal() Input { return Parse(strings.ReplaceAll(in.String(), ID, in.Hash())) }

// JSON writes a value on one line.
func JSON(value any) string { return encode(value, "") }

func encode(value any, indent string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Inputs are made of plain values.
	}
	return strings.TrimSuffix(text.String(), "\n")
}
