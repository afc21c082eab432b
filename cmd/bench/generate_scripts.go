package main

import (
	"fmt"
	"strings"
)

// scriptForm is a guard in one language: its start, a check of ten lines with %[1]d for its number, and its end
// with %s for the calls of the checks.
type scriptForm struct{ program, extension, head, check, call, tail string }

var scriptForms = [...]scriptForm{
	{
		"bash", "sh", "#!/usr/bin/env bash\nset -euo pipefail\nevent=$(cat)\nline=$(jq -r '.tool_input.command // empty' <<<\"$event\")\n",
		`
# Refuses the tool numbered %[1]d, unless it only looks.
check_%[1]d() {
  local pattern="(^|[; ])tool-%[1]d( |$)"
  if printf '%%s' "$1" | grep -Eq "$pattern" && [[ "$1" != *--dry-run* ]]; then
    echo "tool-%[1]d is run by the release job; see docs/tool-%[1]d.md" >&2
    exit 2
  fi
  return 0
}
`, "check_%d \"$line\"; ", "\n%sexit 0\n",
	},
	{
		"python3", "py", "#!/usr/bin/env python3\nimport json\nimport re\nimport sys\n",
		`

def check_%[1]d(line: str) -> str | None:
    """Refuses the tool numbered %[1]d, unless it only looks."""
    found = re.search(r"(^|[; ])tool-%[1]d( |$)", line)
    if found and "--dry-run" not in line.split():
        # The release job has the keys.
        return f"{found.group(0)} is run by the release job; see docs/tool-%[1]d.md"
    return None

`, "check_%d(line) or ", `line = json.load(sys.stdin)["tool_input"].get("command", "")
reason = %sNone
if reason:
    print(json.dumps({"decision": "block", "reason": reason}))
`,
	},
	{"node", "mjs", javascriptHead, fmt.Sprintf(javascriptCheck, "", ""), "check%d(line) ?? ", javascriptTail},
	{"bun", "ts", javascriptHead, fmt.Sprintf(javascriptCheck, ": string", ": string | null"), "check%d(line) ?? ",
		javascriptTail},
}

const (
	javascriptHead  = "import { readFileSync } from 'node:fs';\n"
	javascriptCheck = `
/** Refuses the tool numbered %%[1]d, unless it only looks. */
function check%%[1]d(line%s)%s {
  const found = /(^|[; ])tool-%%[1]d( |$)/.exec(line);
  if (found && !line.split(' ').includes('--dry-run')) {
    // The release job has the keys.
    return found[0] + ' is run by the release job; see docs/tool-%%[1]d.md';
  }
  return null;
}
`
	javascriptTail = `
const { tool_input: { command: line = '' } } = JSON.parse(readFileSync(0, 'utf8'));
const reason = %snull;
if (reason) {
  const decision = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
  console.log(JSON.stringify({ hookSpecificOutput: decision }));
}
`
)

// writeScripts makes hooks whose scripts have about 200 lines, all of which run, in each language in turn.
func writeScripts(r *repository, size int) {
	const checks = 19
	var groups list
	for n := range size {
		form := scriptForms[n%len(scriptForms)]
		var body, calls strings.Builder
		for i := range checks {
			fmt.Fprintf(&body, form.check, n*checks+i)
			fmt.Fprintf(&calls, form.call, n*checks+i)
		}
		path := fmt.Sprintf(".claude/hooks/guard-%d.%s", n, form.extension)
		r.write(path, form.head+body.String()+fmt.Sprintf(form.tail, &calls))
		handler := object{"type": "command", "command": form.program + ` "$CLAUDE_PROJECT_DIR"/` + path}
		groups = append(groups, object{"matcher": "Bash", "hooks": list{handler}})
	}
	r.writeJSON(".claude/settings.json", object{"hooks": object{"PreToolUse": groups}})
}
