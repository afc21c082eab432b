package assist

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/report"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// setting returns the merged setting for the key at the cursor. It is empty inside a list.
func (q *Query) setting() claude.Setting {
	if q.file.Kind != discover.Settings {
		return claude.Setting{}
	}
	keys, inList := q.cursor.Node.Keys()
	if inList {
		return claude.Setting{}
	}
	return q.project.Setting(keys...)
}

func (q *Query) isOwn(value claude.Value) bool { return value.File.Path == q.file.Path }

// winner is the value that overrides the one at the cursor.
func (q *Query) winner(setting claude.Setting) (claude.Value, bool) {
	if len(setting.Applied) == 0 || !slices.ContainsFunc(setting.Overridden, q.isOwn) {
		return claude.Value{}, false
	}
	return setting.Applied[0], true
}

func (q *Query) explainOverride() (text Text) {
	setting := q.setting()
	if winner, overridden := q.winner(setting); overridden {
		return q.describeOther("Overridden by ", winner)
	}
	if at := slices.IndexFunc(setting.Ignored, q.isOwn); at >= 0 {
		return q.explainProblem("Ignored: ", setting.Ignored[at].Problem)
	}
	if !slices.ContainsFunc(setting.Applied, q.isOwn) {
		return nil
	}
	for _, other := range setting.Applied {
		if !q.isOwn(other) {
			text = text.paragraph(q.describeOther("Joined with ", other))
		}
	}
	for _, other := range setting.Overridden {
		text = text.paragraph(q.describeOther("Overrides ", other))
	}
	return text
}

func (q *Query) describeOther(relation string, value claude.Value) Text {
	text := prose(relation)
	if value.Node.IsContainer() {
		text = text.prose(value.Node.Describe())
	} else {
		text = text.quote(maskedScalar(value.File.Source, value.Node))
	}
	return text.prose(" in ").quote(q.lineOf(value.File, value.Node)).prose(".")
}

func (q *Query) lineOf(file *claude.File, node *doc.Node) string {
	return report.LineOf(q.project.Own.Dir, file, node.Head()).String()
}

// maskedScalar is a scalar as it is written, without its secrets.
func maskedScalar(file *source.File, node *doc.Node) string {
	if masked := secret.Scalar(node); masked != node.Text {
		return masked
	}
	return node.Span.In(file.Text)
}
