package report

import (
	"strconv"
	"unicode/utf16"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// lineHashes gives the fingerprint by which GitHub's code scanning follows an alert. It is the one that the
// upload-sarif action computes, so that an alert stays the same however it is uploaded.
type lineHashes map[*source.File][]string

func (h lineHashes) of(place lint.Place) string {
	file := place.Source
	if h[file] == nil {
		h[file] = hashLines(hashedText(file))
	}
	start, _ := place.Range(source.Bytes)
	return h[file][min(start.Line, len(h[file]))-1]
}

// hashedText leaves out credentials, since the hash is weak enough to give one away.
func hashedText(file *source.File) string {
	text := []byte(patchText(file))
	for _, span := range secret.Certain(file) {
		span = span.Shift(len(text) - len(file.Text))
		for at := span.Start; at < span.End; at++ {
			if text[at] != '\n' && text[at] != '\r' {
				text[at] = '*'
			}
		}
	}
	return string(text)
}

// hashLines hashes the 100 UTF-16 units from the start of each line, without blanks, and numbers equal hashes.
func hashLines(text string) (hashes []string) {
	const window, base, endOfFile = 100, 37, 0xffff
	var units []uint16
	starts := []int{0}
	for at, r := range text {
		switch {
		case r == ' ', r == '\t', r == '\n' && at > 0 && text[at-1] == '\r':
		case r == '\n', r == '\r':
			units = append(units, '\n')
			starts = append(starts, len(units))
		default:
			units = utf16.AppendRune(units, r)
		}
	}
	units = append(append(units, endOfFile), make([]uint16, window)...)
	seen := map[uint64]int{}
	for _, start := range starts {
		var hash uint64
		for _, unit := range units[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, strconv.FormatUint(hash, 16)+":"+strconv.Itoa(seen[hash]))
	}
	return hashes
}
