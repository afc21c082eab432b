package report

import (
	"bufio"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcplint/lint"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// JSON writes a value as indented JSON and a newline.
func JSON(out io.Writer, value any) error {
	err := json.MarshalWrite(escapingWriter{out}, value,
		jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	if err == nil {
		_, err = io.WriteString(out, "\n")
	}
	return err
}

type jsonReport struct {
	Files     int            `json:"files"`
	Findings  []jsonFinding  `json:"findings"`
	Fixed     []jsonFinding  `json:"fixed,omitzero"`
	Baselined int            `json:"baselined,omitzero"`
	Omitted   []jsonOmission `json:"omitted,omitzero"`
	Servers   []Server       `json:"servers,omitzero"`
	Runs      []Run          `json:"runs,omitzero"`
}

type jsonPlace struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

type jsonFinding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	// FoldedFrom is the original severity of a finding that was folded into another.
	FoldedFrom string `json:"foldedFrom,omitzero"`
	jsonPlace
	Pointer string        `json:"pointer,omitzero"`
	Message string        `json:"message"`
	Effect  string        `json:"effect"`
	Related []jsonRelated `json:"related,omitzero"`
	Fix     *jsonFix      `json:"fix,omitzero"`
}

type jsonRelated struct {
	jsonPlace
	Message string `json:"message"`
}

type jsonFix struct {
	Title    string `json:"title"`
	Safe     bool   `json:"safe"`
	Declined string `json:"declined,omitzero"`
}

func writeJSON(out *bufio.Writer, r *Report) error {
	return JSON(out, jsonReport{
		r.Files, r.jsonFindings(r.Findings), r.jsonFindings(r.Fixed), r.Baselined, r.jsonOmissions(), r.Servers, r.Runs,
	})
}

func (r *Report) jsonPlace(place lint.Place) jsonPlace {
	start, end := place.Range(source.Characters)
	return jsonPlace{r.path(place), start.Line, start.Column, end.Line, end.Column}
}

func (r *Report) jsonFindings(findings []*lint.Finding) (items []jsonFinding) {
	for _, finding := range findings {
		item := jsonFinding{Rule: finding.Rule.Name, Severity: finding.Severity.String(),
			jsonPlace: r.jsonPlace(finding.Place), Pointer: secret.Mask(finding.Node().Pointer()),
			Message: finding.Message, Effect: finding.Effect}
		if finding.FoldedFrom != 0 {
			item.FoldedFrom = finding.FoldedFrom.String()
		}
		for _, other := range finding.Related {
			item.Related = append(item.Related, jsonRelated{r.jsonPlace(other.Place), other.Note})
		}
		if fix := finding.Fix; fix != nil {
			item.Fix = &jsonFix{fix.Title, fix.Safe, fix.Declined}
		}
		items = append(items, item)
	}
	return items
}

// JSONParts returns the "findings" and "omitted" lists of the JSON format, which review embeds in its own.
func (r *Report) JSONParts() (findings, omitted any) {
	return r.jsonFindings(r.Findings), r.jsonOmissions()
}
