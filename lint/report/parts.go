package report

import "bufio"

// A review has formats of its own, with these parts of a report in them.

// WriteBlocks writes the findings as the text format does.
func (r *Report) WriteBlocks(out *bufio.Writer) {
	for _, block := range grouped(r.Shown()) {
		writeBlock(out, r, block[0], block[1:])
	}
}

// JSONParts gives the lists "findings" and "omitted" of the JSON format.
func (r *Report) JSONParts() (findings, omitted any) {
	return r.jsonFindings(r.Findings), r.jsonOmissions()
}
