package assist

import (
	"fmt"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// setting is what all the files say of the key at the cursor. It is empty within a list.
func (p *Place) setting() claude.Setting {
	if p.file.Kind != discover.Settings {
		return claude.Setting{}
	}
	var keys []string
	for node := p.cursor.Node; node.Parent != nil; node = node.Parent {
		if !node.IsMember() {
			return claude.Setting{}
		}
		keys = slices.Insert(keys, 0, node.Key)
	}
	return p.project.Setting(keys...)
}

func (p *Place) isOwn(value claude.Value) bool { return value.File.Path == p.file.Path }

// winner is the value that overrides the one at the cursor.
func (p *Place) winner(setting claude.Setting) (claude.Value, bool) {
	if len(setting.Applied) == 0 || !slices.ContainsFunc(setting.Beaten, p.isOwn) {
		return claude.Value{}, false
	}
	return setting.Applied[0], true
}

func (p *Place) explainOverride() (text Text) {
	setting := p.setting()
	if winner, beaten := p.winner(setting); beaten {
		return p.citing("Overridden by ", winner)
	}
	if at := slices.IndexFunc(setting.Ignored, p.isOwn); at >= 0 {
		return prose("Ignored: " + secret.Mask(setting.Ignored[at].Why) + ".")
	}
	if !slices.ContainsFunc(setting.Applied, p.isOwn) {
		return nil
	}
	for _, other := range setting.Applied {
		if !p.isOwn(other) {
			text = text.then(p.citing("Joined with ", other))
		}
	}
	for _, other := range setting.Beaten {
		text = text.then(p.citing("Overrides ", other))
	}
	return text
}

func (p *Place) citing(relation string, value claude.Value) Text {
	text := prose(relation)
	if value.Node.Is(schema.Array | schema.Object) {
		text = text.say(value.Node.Describe())
	} else {
		text = text.quote(shown(value.File.Source, value.Node))
	}
	line := value.File.Source.Position(value.Node.Head().Start, source.Bytes).Line
	return text.say(" in ").quote(fmt.Sprintf("%s:%d", source.Rel(p.project.Own.Dir, value.File.Path), line)).say(".")
}

// shown is a scalar as it is written, without its secrets.
func shown(file *source.File, node *doc.Node) string {
	if masked := secret.MaskValue(node.Key, node.Text); masked != node.Text {
		return masked
	}
	return node.Span.In(file.Text)
}
