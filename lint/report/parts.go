package report

import (
	"bufio"

	"mcplint/lint"
)

// A review has formats of its own, with these parts of a report in them.

// Listed are the findings that the formats for people list.
func (r *Report) Listed() []*lint.Finding { return r.shown() }

// WriteBlocks writes the findings as the text format does.
func (r *Report) WriteBlocks(out *bufio.Writer) {
	for _, block := range grouped(r.shown()) {
		writeBlock(out, r, block[0], block[1:])
	}
}

// JSONParts gives the lists "findings" and "omitted" of the JSON format.
func (r *Report) JSONParts() (findings, omitted any) {
	return r.jsonFindings(r.Findings), r.jsonOmissions()
}
