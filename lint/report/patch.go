package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"mcplint/lint"
	"mcplint/lint/fix"
	"mcplint/lint/source"
	"mcplint/lint/syntax/sliceutil"
)

// Patch writes the differences as a git patch, with paths relative to top. fixed are the findings that it fixes. It
// returns a warning for each file where the patch will not apply as meant.
func Patch(out io.Writer, top string, fixed []*lint.Finding, differences []*fix.Difference) ([]string, error) {
	var warnings []string
	w, differ := bufio.NewWriter(out), newDiffer(fixed, differences)
	for _, d := range differences {
		from, to := source.Rel(top, cmp.Or(d.From, d.To)), source.Rel(top, cmp.Or(d.To, d.From))
		diff := writeHeader(w, d, from, to)
		var masked []int
		diff.Hunks, masked = differ.hunks(d.Before, d.After)
		switch {
		case d.Before != nil && d.Before.Encoding.IsUTF16():
			fmt.Fprintf(w, "Binary files %s and %s differ\n", diff.From, diff.To)
			warnings = append(warnings, Escape(from)+" is saved as UTF-16.")
		case !filepath.IsLocal(from) || !filepath.IsLocal(to):
			warnings = append(warnings, Escape(from)+" or its new place lies outside the repository.")
		case len(masked) > 0:
			warnings = append(warnings, maskedWarning(from, masked))
		}
		w.WriteString(diff.String())
	}
	return warnings, w.Flush()
}

// writeHeader writes the lines that git adds to a unified diff, and returns that diff without its hunks.
func writeHeader(w *bufio.Writer, d *fix.Difference, from, to string) udiff.UnifiedDiff {
	diff := udiff.UnifiedDiff{From: patchName("a/" + from), To: patchName("b/" + to)}
	fmt.Fprintf(w, "diff --git %s %s\n", diff.From, diff.To)
	switch {
	case d.From == "":
		diff.From = "/dev/null"
		fmt.Fprintf(w, "new file mode %s\n", gitMode(d.After.Mode))
	case d.To == "":
		diff.To = "/dev/null"
		fmt.Fprintf(w, "deleted file mode %s\n", gitMode(d.Before.Mode))
	case d.After != nil && gitMode(d.Before.Mode) != gitMode(d.After.Mode):
		fmt.Fprintf(w, "old mode %s\nnew mode %s\n", gitMode(d.Before.Mode), gitMode(d.After.Mode))
	}
	if from != to {
		fmt.Fprintf(w, "rename from %s\nrename to %s\n", patchName(from), patchName(to))
	}
	return diff
}

func maskedWarning(path string, lines []int) string {
	places := sliceutil.Map(lines, func(line int) string { return FileLine{Escape(path), line}.String() })
	return "A secret or a control character is masked in the hunk at " + strings.Join(places, ", and at ") + "."
}

// patchName quotes a path that needs it as git does, with bytes in octal.
func patchName(path string) string {
	if Escape(path) == path && !strings.ContainsAny(path, "\t\"\\") {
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
