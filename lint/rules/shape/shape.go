// Package shape words and mends the departures from the tables in schema, for every kind of file.
package shape

import (
	"fmt"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

// mostValues is how many allowed values a message lists before it says only that the value is unknown.
const mostValues = 8

// Report reports a fault under the subject's rule, with its message and the fix that its kind has.
// A misspelt key is always KeyMisspelt. The caller adds what the fault costs, unless that is the whole file.
func Report(p *lint.Pass, rule *lint.Rule, fault claude.Fault) *lint.Finding {
	finding := describe(p, rule, fault)
	if fault.Loss == schema.LosesFile {
		finding.DropsFile()
	}
	return finding
}

func describe(p *lint.Pass, rule *lint.Rule, fault claude.Fault) *lint.Finding {
	node, field := fault.Node, fault.Field
	switch fault.Kind {
	case claude.WrongType:
		finding := p.Report(rule, node.Span, "%s must be %s, not %s", Name(node), expected(field), node.Describe())
		return mendType(finding, node, field)
	case claude.BadValue:
		return badValue(p, rule, node, field)
	case claude.MissingKey:
		finding := p.Report(rule, node.Head(), "%s has no %q", Name(node), field.Name)
		if len(field.Values) == 1 {
			value := doc.String(field.Values[0])
			finding.SafeFix(fmt.Sprintf("add %q: %s", field.Name, value), doc.Prepend(p.File.Source, node, field.Name, value))
		}
		return finding
	case claude.MisspeltKey:
		return Misspelt(p, node, field.Name)
	case claude.WrongScope:
		return p.Report(rule, node.Head(), "%s works only in these scopes: %s", Name(node), field.Scopes)
	case claude.TooNew:
		return p.Report(rule, node.Head(), "%s needs Claude Code %s, but the target is %s", Name(node), field.Since, p.Target.Version())
	case claude.DeprecatedKey:
		if field.Replacement != "" {
			return p.Report(rule, node.Head(), "%s is deprecated in favour of %s", Name(node), field.Replacement)
		}
		return p.Report(rule, node.Head(), "%s is deprecated", Name(node))
	default:
		return p.Report(rule, node.Head(), "%s is not a key that Claude Code %s knows here", doc.Quote(node.Key), schema.Latest)
	}
}

// Name calls a node by the last two steps of its path, which is enough beside an excerpt.
func Name(node *doc.Node) string {
	switch {
	case node.Parent == nil:
		return "the file"
	case node.Parent.Parent == nil || node.Parent.Parent.Parent == nil:
		return node.Path()
	case node.IsMember():
		return strings.TrimPrefix(node.Parent.Key+"."+node.Key, ".")
	}
	return node.Parent.Key + "[" + strconv.Itoa(node.Index()) + "]"
}

func expected(field *schema.Field) string {
	if field.Type == schema.String && !field.Open && len(field.Values) > 0 && len(field.Values) <= mostValues {
		return phrase.OneOf(field.Values)
	}
	return field.Type.String()
}

func badValue(p *lint.Pass, rule *lint.Rule, node *doc.Node, field *schema.Field) *lint.Finding {
	var finding *lint.Finding
	switch {
	case node.Is(schema.Number):
		return p.Report(rule, node.Span, "%s must be %s, not %s", Name(node), Bounds(field.Range), node.Text)
	case field.Values == nil:
		return p.Report(rule, node.Span, "%s must not be empty", Name(node))
	case len(field.Values) > mostValues:
		finding = p.Report(rule, node.Span, "%s cannot be %s", Name(node), doc.Quote(node.Text))
	default:
		finding = p.Report(rule, node.Span, "%s must be %s, not %s", Name(node), phrase.OneOf(field.Values), doc.Quote(node.Text))
	}
	return OfferNearest(finding, node, field.Values)
}

// Bounds words a range, such as "a whole number of at least 1".
func Bounds(r *schema.Range) string {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	text := "a number"
	if r.Integer {
		text = "a whole number"
	}
	if r.Above {
		text += " above " + number(r.Min)
	} else {
		text += " of at least " + number(r.Min)
	}
	if r.Max != 0 {
		text += " and at most " + number(r.Max)
	}
	return text
}
