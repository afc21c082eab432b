package doc

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"
)

const mark = "§"

// reference is what goldmark makes of a text: the context of each mark that it keeps, and the targets of the links.
func reference(text string) (contexts map[int]Context, targets []string) {
	contexts = map[int]Context{}
	note := func(context Context, segments ...gmtext.Segment) {
		for _, segment := range segments {
			for at := segment.Start; at < segment.Stop; at++ {
				if strings.HasPrefix(text[at:], mark) {
					contexts[at] = context
				}
			}
		}
	}
	all := func(segments *gmtext.Segments) []gmtext.Segment { return segments.Sliced(0, segments.Len()) }
	root := goldmark.DefaultParser().Parse(gmtext.NewReader([]byte(text)))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Text:
			if node.Parent().Kind() == ast.KindCodeSpan {
				note(CodeSpan, node.Segment)
			} else {
				note(Prose, node.Segment)
			}
		case *ast.FencedCodeBlock:
			note(FencedCode, all(node.Lines())...)
		case *ast.CodeBlock:
			note(IndentedCode, all(node.Lines())...)
		case *ast.HTMLBlock:
			if node.HTMLBlockType != ast.HTMLBlockType2 {
				note(HTMLBlock, append(all(node.Lines()), node.ClosureLine)...)
			}
		case *ast.RawHTML:
			if strings.HasPrefix(text[node.Segments.At(0).Start:], commentStart) {
				note(Comment, all(node.Segments)...)
			}
		case *ast.Link:
			targets = append(targets, string(node.Destination))
		case *ast.Image:
			targets = append(targets, string(node.Destination))
		}
		return ast.WalkContinue, nil
	})
	return contexts, targets
}

// randomMarkdown leaves out where Claude Code's parser is not CommonMark's: tables, "_" in a tag's name, and the
// rest of a comment block's last line.
func randomMarkdown(random *rand.Rand) string {
	starts := []string{
		"", "", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "* ", "1. ", "2) ", "10. ", "-   ",
	}
	lines := []string{
		"", "", "", "§", "§", "a § b", "`§`", "a `§", "§` §", "``§ ` §`` §",
		`\` + "`§", "# §", "## a ` §", "#§", "---", "***", "===", "=", "--",
		"```", "```", "```sh", "````", "~~~", "```a``` §", "<div>",
		"</div>", "<notes>", "<b>§</b>", "<pre>", "</pre>", "<PRE>",
		"a <!-- § --> §", "a <!-- §", "a --> §", "[§](a.md)", "![b](c.png 'd')", "`[e](f)`", "[g](<h i>)", "[j](k l)",
	}
	var text strings.Builder
	for range 1 + random.IntN(8) {
		line, depth := lines[random.IntN(len(lines))], random.IntN(3)
		if line == "" {
			depth = min(depth, 1) // unlike CommonMark, goldmark ends an item with the empty item in it
		}
		for range depth {
			text.WriteString(starts[random.IntN(len(starts))])
		}
		text.WriteString(line + "\n")
	}
	// Nor does goldmark see an HTML block after a tab of which a container took a part.
	return strings.ReplaceAll(text.String(), "\t<", "    <")
}

func TestMarkdownAgreesWithGoldmark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	seen, failures := Context(0), 0
	for i := 0; i < 20_000 && failures < 10; i++ {
		text := randomMarkdown(random)
		contexts, wantTargets := reference(text)
		scan := ScanMarkdown(text, 0)
		for at, want := range contexts {
			seen |= want
			if scan.At(at) != want {
				failures++
				t.Errorf("%q at %d: got context %d, want %d", text, at, scan.At(at), want)
				break
			}
		}
		var targets []string
		for link := range scan.Links() {
			targets = append(targets, link.Target.In(text))
		}
		if !slices.Equal(targets, wantTargets) {
			failures++
			t.Errorf("%q: got the links %q, want %q", text, targets, wantTargets)
		}
	}
	if seen != Prose|Code|Comment|HTMLBlock {
		t.Errorf("the texts reach only the contexts %b", seen)
	}
}
