package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"mcplint/lint/fix"
	"mcplint/lint/source"
	"mcplint/lint/syntax/secret"
)

// Patch writes differences as git does. A line that holds a secret is masked, so its hunk will not apply.
func Patch(out io.Writer, dir string, differences []*fix.Difference) error {
	w := bufio.NewWriter(out)
	secrets := secretsOf(differences)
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
		if d.Before != nil && d.Before.Encoding.IsUTF16() {
			fmt.Fprintf(w, "Binary files %s and %s differ\n", oldName, newName)
		}
		for line := range strings.Lines(udiff.Unified(oldName, newName, patchText(d.Before), patchText(d.After))) {
			text := strings.TrimRight(line, "\r\n")
			ending := line[len(text):]
			if strings.HasPrefix(text, "+") && !strings.HasPrefix(text, "+++ ") {
				text = secrets.Mask(text)
			}
			w.WriteString(Inert(text) + ending)
		}
	}
	return w.Flush()
}

// secretsOf knows the secrets that a fix may put under another name.
func secretsOf(differences []*fix.Difference) secret.Known {
	var texts []*source.File
	for _, d := range differences {
		if d.Before != nil {
			texts = append(texts, d.Before)
		}
	}
	return secret.Collect(texts...)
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

func patchText(file *source.File) string {
	switch {
	case file == nil:
		return ""
	case file.Encoding == source.UTF8BOM:
		return "\ufeff" + secret.Mask(file.Text)
	}
	return secret.Mask(file.Text)
}
