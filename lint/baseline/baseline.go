// Package baseline reads and writes the file of known findings, which later runs do not report.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint/config"
	"mcplint/lint/source"
)

// formatVersion is the newest format that this release reads.
const formatVersion = 1

// Baseline counts the known findings of each identity and severity.
type Baseline map[Record]int

// Identity identifies a finding independently of its line, the file's layout and the message's wording.
type Identity struct {
	Rule string `json:"rule"`
	// Path is relative to the repository.
	Path string `json:"path"`
	// Culprit is a hash of the faulty text and its keys. No secret goes into it, so none can be guessed from it.
	Culprit string `json:"culprit"`
}

// Record is the key under which a finding is counted.
type Record struct {
	Identity
	Severity config.Severity
}

type stored struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	Identity
	// Severity is missing in files of the first release. Such entries hide a finding of any severity.
	Severity string `json:"severity"`
	Count    int    `json:"count"`
}

// MaxSize holds some 400,000 findings.
const MaxSize = 64 << 20

// Read reads a baseline file.
func Read(fsys source.FS, path string) (Baseline, error) {
	file, err := fsys.Read(path, MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such file; write it with --write-baseline")
	} else if err != nil {
		return nil, source.Cause(err)
	}
	return Parse(file.Text)
}

// Parse reads the text of a baseline file.
func Parse(text string) (Baseline, error) { return parse(text) }

// IsBaseline reports whether a text is a baseline and nothing more, so that writing over it loses nothing else.
func IsBaseline(text string) bool {
	_, err := parse(text, json.RejectUnknownMembers(true))
	return err == nil
}

func parse(text string, options ...json.Options) (Baseline, error) {
	var file stored
	err := json.Unmarshal([]byte(text), &file, options...)
	if file.Version > formatVersion {
		return nil, fmt.Errorf("it is a baseline of version %d, which needs a newer mcplint", file.Version)
	}
	if fault, isSyntax := errors.AsType[*jsontext.SyntacticError](err); isSyntax {
		if _, found := source.MergeMarker(text); found {
			return nil, errors.New("a merge conflict is still marked in it; take either side, and run --write-baseline")
		}
		line := 1 + strings.Count(text[:min(int(fault.ByteOffset), len(text))], "\n")
		return nil, fmt.Errorf("it is not JSON at line %d; mend that, or remove it and run --write-baseline", line)
	}
	isIncomplete := func(e entry) bool { return e.Rule == "" || e.Path == "" || e.Culprit == "" }
	hasHead := file.Version == formatVersion && file.Findings != nil
	if err != nil || !hasHead || slices.ContainsFunc(file.Findings, isIncomplete) {
		return nil, errors.New("it is not a baseline; write one with --write-baseline")
	}
	known := Baseline{}
	for _, entry := range file.Findings {
		known[Record{entry.Identity, cmp.Or(config.ParseSeverity(entry.Severity), config.Error)}] += entry.Count
	}
	return known, nil
}

// Encode writes the baseline in a stable order, so that it makes small diffs.
func (b Baseline) Encode() (string, error) {
	file := stored{Version: formatVersion}
	for record, count := range b {
		file.Findings = append(file.Findings, entry{record.Identity, record.Severity.String(), count})
	}
	slices.SortFunc(file.Findings, func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Culprit, y.Culprit),
			cmp.Compare(x.Severity, y.Severity))
	})
	data, err := json.Marshal(file, jsontext.WithIndent("  "))
	return string(data) + "\n", err
}

// Matcher returns a function that reports whether the baseline hides a finding. Each match uses up one count of the
// least severe record that is at least as severe as the finding.
func (b Baseline) Matcher() func(Record) bool {
	used := Baseline{}
	return func(record Record) bool {
		for ; record.Severity <= config.Error; record.Severity++ {
			if used[record] < b[record] {
				used[record]++
				return true
			}
		}
		return false
	}
}

// Beyond counts the findings that the baseline would hide, and the other would not.
func (b Baseline) Beyond(other Baseline) (count int) {
	hides := other.Matcher()
	for record, times := range b {
		for times > 0 && hides(record) {
			times--
		}
		count += times
	}
	return count
}
