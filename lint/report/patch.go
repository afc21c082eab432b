package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// Patch writes the differences that the fixes of some findings make, as git does. It returns a sentence for each
// file of which a part will not apply: a hunk that cannot do without a masked line, or text in UTF-16.
func Patch(out io.Writer, dir string, fixed []*lint.Finding, differences []*fix.Difference) (warnings []string, err error) {
	w, differ := bufio.NewWriter(out), newDiffer(fixed, differences)
	for _, d := range differences {
		from := source.Rel(dir, cmp.Or(d.From, d.To))
		to := source.Rel(dir, cmp.Or(d.To, d.From))
		oldName, newName := patchName("a/"+from), patchName("b/"+to)
		fmt.Fprintf(w, "diff --git %s %s\n", oldName, newName)
		switch {
		case d.From == "":
			oldName = "/dev/null"
			fmt.Fprintf(w, "new file mode %s\n", gitMode(d.After.Mode))
		case d.To == "":
			newName = "/dev/null"
			fmt.Fprintf(w, "deleted file mode %s\n", gitMode(d.Before.Mode))
		case d.After != nil && gitMode(d.Before.Mode) != gitMode(d.After.Mode):
			fmt.Fprintf(w, "old mode %s\nnew mode %s\n", gitMode(d.Before.Mode), gitMode(d.After.Mode))
		}
		if from != to {
			fmt.Fprintf(w, "rename from %s\nrename to %s\n", patchName(from), patchName(to))
		}
		hunks, masked := differ.hunks(d.Before, d.After)
		if d.Before != nil && d.Before.Encoding.IsUTF16() {
			fmt.Fprintf(w, "Binary files %s and %s differ\n", oldName, newName)
			warnings = append(warnings, Inert(from)+" is saved as UTF-16, so its hunks will not apply.")
		} else if len(masked) > 0 {
			warnings = append(warnings, maskedWarning(from, masked))
		}
		w.WriteString(udiff.UnifiedDiff{From: oldName, To: newName, Hunks: hunks}.String())
	}
	return warnings, w.Flush()
}

func maskedWarning(path string, lines []int) string {
	places := make([]string, len(lines))
	for i, line := range lines {
		places[i] = fmt.Sprintf("%s:%d", Inert(path), line)
	}
	return "A secret or a control character is masked in the hunk at " + strings.Join(places, ", and at ") + "."
}

func newDiffer(fixed []*lint.Finding, differences []*fix.Difference) differ {
	var texts []*source.File
	for _, d := range differences {
		if d.Before != nil {
			texts = append(texts, d.Before)
		}
	}
	var culprits strings.Builder
	for _, finding := range fixed {
		culprits.WriteString(secret.CulpritValue(finding.Source, finding.Span) + "\n")
	}
	return differ{secret.Collect(texts...), culprits.String()}
}

// patchName quotes a path that needs it as git does, with bytes in octal.
func patchName(path string) string {
	if Inert(path) == path && !strings.ContainsAny(path, "\t\"\\") {
		return path
	}
	var quoted []byte
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '[' {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return `"` + string(quoted) + `"`
}

func gitMode(mode fs.FileMode) string {
	if mode&0o100 != 0 {
		return "100755"
	}
	return "100644"
}
