package probe_test

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mcplint/lint"
	"mcplint/lint/linttest"
	"mcplint/lint/machine"
	"mcplint/lint/probe"
	"mcplint/schema"
)

// longTimeout is the timeout of a test that must not run into it, and shortTimeout that of one that must.
const (
	longTimeout  = 30 * time.Second
	shortTimeout = 3 * time.Second
)

// setup is a project whose servers a test probes.
type setup struct {
	// entry is the server "notes" of .mcp.json, and archive holds further headers and files.
	entry   object
	archive string
	env     []string
	choice  probe.Choice
	timeout time.Duration
}

type probed struct {
	*probe.Outcome
	plan     *probe.Plan
	findings []*lint.Finding
	files    *linttest.Case
}

func fakeEntry(t *testing.T, fault string, args ...string) object {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return object{"command": program,
		"args": append([]string{serveArgument, hex.EncodeToString([]byte(fault))}, args...)}
}

func (s setup) run(ctx context.Context, t *testing.T) (probed, error) {
	t.Helper()
	if s.entry != nil {
		s.archive += "-- .mcp.json --\n" + encode(object{"mcpServers": object{"notes": s.entry}}) + "\n"
	}
	files, options := linttest.New(t, s.archive)
	options.ModelOnly, options.StartHere, options.User = true, true, true
	session := lint.Open(ctx, options)
	s.choice.Dir = files.Path(".")
	project := session.StartedIn(s.choice.Dir)
	host := &machine.Host{Env: machine.NewEnvironment(append(s.env, "PATH="+os.Getenv("PATH"))),
		Locations: options.Locations}
	plan, err := probe.PlanServers(host, project, s.choice)
	if err != nil {
		return probed{}, err
	}
	outcomes, err := probe.Run(ctx, plan.Launches,
		probe.Options{Target: project.Target(), Timeout: cmp.Or(s.timeout, longTimeout)})
	if err != nil {
		return probed{}, err
	}
	result := session.Check(project, func(pass *lint.Pass) { plan.Report(pass, outcomes) })
	return probed{append(outcomes, nil)[0], plan, result.Findings, files}, result.Err
}

func (s setup) probe(t *testing.T) probed {
	t.Helper()
	result, err := s.run(t.Context(), t)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// expect takes the findings as "SEVERITY RULE", joined by ", ", and a part of their messages.
func (p probed) expect(t *testing.T, status probe.Status, findings, says string) {
	t.Helper()
	var got []string
	for _, finding := range p.findings {
		got = append(got, finding.Severity.String()+" "+finding.Rule.Name)
	}
	text := p.messages()
	if p.Status != status || strings.Join(got, ", ") != findings || !strings.Contains(text, says) {
		t.Errorf("got %s with %q:\n%swant %s with %q, saying %q", p.Status, got, text, status, findings, says)
	}
}

func (p probed) messages() (text string) {
	for _, finding := range p.findings {
		text += finding.Message + "; " + finding.Effect + "\n"
	}
	return text
}

// Each status is the one that Claude Code 2.1.358 gives the same server.
var stdioCases = []struct {
	fault          string
	status         probe.Status
	findings, says string
	waits          bool
}{
	{fault: "none", status: probe.Connected},
	{fault: "newest protocol", status: probe.Connected},
	{fault: "protocol 2024-10-07", status: probe.Connected},
	{fault: "crlf", status: probe.Connected},
	{fault: "string id", status: probe.Connected},
	{fault: "much stderr", status: probe.Connected},
	{fault: "slow start", status: probe.Connected},
	{fault: "asks for roots", status: probe.Connected},
	{fault: "only prompts", status: probe.Connected},
	{fault: "three pages", status: probe.Connected},

	{"crashes", probe.Failed, "error server-exits", `Python lacks the module "mcp"`, false},
	{"exits on initialize", probe.Failed, "error server-exits", "exit status 3", false},
	{"never serves", probe.Failed, "error server-exits", "never starts to read stdin", false},
	{"never flushes", probe.Failed, "error server-no-answer", "does not flush", true},
	{"silent", probe.Failed, "error server-no-answer", "within 3s", true},
	{"no newline", probe.Failed, "error server-no-answer", "does not end with a newline", true},
	{"never a newline", probe.Failed, "error server-no-answer", "does not end with a newline", true},
	{"pretty", probe.Failed, "error server-no-answer", "pretty-printed", false},
	{"content length", probe.Failed, "error server-no-answer", "Content-Length", true},
	{"no jsonrpc", probe.Failed, "error server-no-answer", `lacks "jsonrpc"`, false},
	{"extra key", probe.Failed, "error server-no-answer", `unknown key "status"`, false},
	{"null error", probe.Failed, "error server-reply-invalid", `both "result" and "error"`, false},
	{"no serverInfo", probe.Failed, "error server-reply-invalid", "serverInfo is missing", false},
	{"no version", probe.Failed, "error server-reply-invalid", "serverInfo.version is missing", false},
	{"tools true", probe.Failed, "error server-reply-invalid", "capabilities.tools must be an object", false},
	{"fails initialize", probe.Failed, "error server-reply-invalid", "no database", false},
	{"byte order mark", probe.Failed, "error server-reply-invalid", "byte order mark", false},
	{"protocol 1.0", probe.Failed, "error server-protocol-version", `"1.0"`, false},
	{"protocol 2026-07-28", probe.Failed, "error server-protocol-version", `"2026-07-28"`, false},
	{"spoils reply", probe.Failed, "error server-stdout-noise", `"ready" on stdout without a newline`, false},

	{"banner", probe.Connected, "warning server-stdout-noise", `"Server started" on stdout, the first of 2`, false},
	{"banner without newline", probe.Connected, "warning server-stdout-noise", "Loading...", false},
	{"logs replies", probe.Connected, "warning server-stdout-noise", "sending", false},
	{"answers with null", probe.Connected, "warning server-answers-notification", `"null"`, false},
	{`answers with {"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"no"}}`,
		probe.Connected, "warning server-answers-notification", "-32601", false},
	{"ignores server/discover", probe.Connected, "warning server-ignores-unknown-method", "2.5 s", false},
	{"exits on server/discover", probe.Connected, "info server-ignores-unknown-method", "a second time", false},
	{"undeclared tools", probe.Connected, "error server-no-tools-capability", "", false},
	{"no tools", probe.Connected, "warning server-no-tools", "", false},
	{"fails tools/list", probe.Connected, "error server-list-fails", "with no tools", false},
	{"fails prompts/list", probe.Connected, "warning server-list-fails", "prompts/list", false},
	{"fails resources/list", probe.Connected, "warning server-list-fails", "resources/list", false},
	{"ignores resources/list", probe.Connected, "error server-list-fails", "pending", true},
	{"fails resources/templates/list", probe.Connected, "warning server-list-fails", "templates", false},
	{"ignores resources/templates/list", probe.Connected, "warning server-list-fails", "does not answer", false},
	{"no templates", probe.Connected, "info server-list-fails", "-32601", false},
	{"exits on tools/list", probe.Connected, "error server-exits", "connected at first", false},
	{"same page", probe.Connected, "warning server-list-fails", "the same nextCursor twice", false},
	{"endless pages", probe.Connected, "warning server-list-fails", "more than 20 pages", false},

	{"long instructions", probe.Connected, "warning description-truncated", "has 2050 UTF-16 units", false},
	{"long description", probe.Connected, "warning description-truncated", `word word wor"`, false},
	{"long name", probe.Connected, "error tool-name-too-long", "mcp__notes__", false},
	{"equal names", probe.Connected, "warning tool-name-duplicate", `server "notes"`, false},
	{"empty schema", probe.Connected, "error tool-schema-root", `"list"`, false},
	{"bad schema", probe.Connected, "error tool-schema-invalid", "properties.a.type", false},
	{"bad title", probe.Connected, "error tool-field-invalid", "title", false},
	{"combinator", probe.Connected, "info tool-schema-combinator", "anyOf", false},
}

func TestStdio(t *testing.T) {
	t.Parallel()
	for _, test := range stdioCases {
		t.Run(test.fault, func(t *testing.T) {
			t.Parallel()
			s := setup{entry: fakeEntry(t, test.fault)}
			if test.waits {
				s.timeout = shortTimeout
			}
			result := s.probe(t)
			result.expect(t, test.status, test.findings, test.says)
			for _, finding := range result.findings {
				if at := finding.Span.In(finding.Source.Text); at != `"notes"` {
					t.Errorf("the finding lies at %s, not at the entry", at)
				}
			}
		})
	}
}

func TestOlderReleases(t *testing.T) {
	t.Parallel()
	setup{entry: fakeEntry(t, "ignores server/discover"), archive: "flags: --claude-version 2.1.150\n"}.probe(t).
		expect(t, probe.Connected, "", "")
	setup{entry: fakeEntry(t, "banner"), archive: "flags: --claude-version 2.1.107\n"}.probe(t).
		expect(t, probe.Connected, "error server-stdout-noise", "2.1.107 disconnects")
}

func TestProgramThatIsNotThere(t *testing.T) {
	t.Parallel()
	for command, says := range map[string]string{
		"no-such-program": "is not on PATH", "./absent.sh": "does not exist",
		"${BIN}/x": "not set, so passed as written: ${BIN}",
	} {
		setup{entry: object{"command": command}}.probe(t).expect(t, probe.Failed, "error server-start-failed", says)
	}
}

func TestPagesAreJoinedAndSaved(t *testing.T) {
	t.Parallel()
	result := setup{entry: fakeEntry(t, "three pages")}.probe(t)
	if len(result.Tools) != 3 || result.Tokens() < 20 || result.Tokens() > 60 || result.StartTime <= 0 {
		t.Errorf("got %d tools of %d tokens after %v", len(result.Tools), result.Tokens(), result.StartTime)
	}
	if text, ok := result.Saved(); !ok || strings.Count(text, "inputSchema") != 3 {
		t.Errorf("saved %q", text)
	}
	if _, ok := (setup{entry: fakeEntry(t, "fails tools/list")}).probe(t).Saved(); ok {
		t.Error("a failed list was saved as an empty one")
	}
}

func TestSavedAnswerLintsAsTheLiveOne(t *testing.T) {
	t.Parallel()
	for _, fault := range []string{"long instructions", "long name", "bad schema"} {
		live := setup{entry: fakeEntry(t, fault)}.probe(t)
		text, _ := live.Saved()
		saved := linttest.Lint(t, "-- "+live.FileName()+" --\n"+text).Findings
		if len(saved) != 1 || !strings.HasSuffix(live.findings[0].Message, saved[0].Message) {
			t.Errorf("%s: the saved answer has %d findings, and the live one %s", fault, len(saved), live.messages())
		}
	}
}

func TestSecretsAreMasked(t *testing.T) {
	t.Parallel()
	const token = "q7Zr4Lw9Xk2Vb8Tn5Hc3"
	withToken := func(fault string) probed {
		return setup{entry: with(fakeEntry(t, fault), "env", object{"NOTES_TOKEN": "${PLAIN}"}),
			env: []string{"PLAIN=" + token}}.probe(t)
	}
	leaked := withToken("leaks secret")
	leaked.expect(t, probe.Failed, "warning server-stdout-noise, error server-exits", "the service refused ****")
	saved, _ := withToken("tells secret").Saved()
	text := leaked.messages() + saved
	if strings.Contains(text, token) || strings.Contains(text, "\x1b") || !strings.Contains(saved, "Use ****") {
		t.Errorf("the output holds %q", text)
	}
}

type surroundings struct {
	Dir       string
	Args, Env []string
}

func (p probed) surroundings(t *testing.T) (seen surroundings) {
	t.Helper()
	if err := json.Unmarshal([]byte(p.Instructions.Str()), &seen); err != nil {
		t.Fatal(err, p.messages())
	}
	return seen
}

func TestStartsAsClaudeCodeDoes(t *testing.T) {
	t.Parallel()
	entry := fakeEntry(t, "tells surroundings", "${SHELLS}", "${USERS}",
		"${LATE}", "${UNSET:-x}", "$SHELLS *; ~", "${CLAUDE_PROJECT_DIR:-.}")
	result := setup{
		entry: with(with(entry, "env", object{"OWN": "${SHELLS}"}), "cwd", "/"),
		env:   []string{"SHELLS=a"},
		archive: `-- ~/.claude/settings.json --
{"env": {"USERS": "b"}}
-- .claude/settings.json --
{"env": {"LATE": "c"}}
`}.probe(t)
	seen, dir := result.surroundings(t), result.files.Path(".")
	if want := []string{"a", "b", "${LATE}", "x", "$SHELLS *; ~", "."}; !slices.Equal(seen.Args, want) {
		t.Errorf("got the arguments %q, want %q", seen.Args, want)
	}
	for _, want := range []string{"SHELLS=a", "USERS=b", "LATE=c", "OWN=a", "CLAUDE_PROJECT_DIR=" + dir} {
		if !slices.Contains(seen.Env, want) {
			t.Errorf("%s is not among %q", want, seen.Env)
		}
	}
	if filepath.Base(seen.Dir) != filepath.Base(dir) {
		t.Errorf("it started in %s", seen.Dir)
	}
}

func TestStartsAsClaudeDesktopDoes(t *testing.T) {
	t.Parallel()
	servers := encode(object{"mcpServers": object{"notes": fakeEntry(t, "tells surroundings", "${HOME}")}})
	seen := setup{
		archive: "-- ~/.config/Claude/claude_desktop_config.json --\n" + servers + "\n",
		env:     []string{"HOME=/home/a", "SHELLS=a"},
		choice:  probe.Choice{Client: &schema.Desktop},
	}.probe(t).surroundings(t)
	if seen.Args[0] != "${HOME}" || filepath.Dir(seen.Dir) != seen.Dir ||
		slices.Contains(seen.Env, "SHELLS=a") || !slices.Contains(seen.Env, "HOME=/home/a") {
		t.Errorf("it saw %+v", seen)
	}
}

func TestStartsAsGeminiDoes(t *testing.T) {
	t.Parallel()
	servers := encode(object{"mcpServers": object{"notes": fakeEntry(t, "tells surroundings", "$SIZE")}})
	seen := setup{
		archive: "-- .gemini/settings.json --\n" + servers + "\n",
		env:     []string{"SIZE=3"},
		choice:  probe.Choice{Client: &schema.Gemini},
	}.probe(t).surroundings(t)
	if seen.Args[0] != "3" {
		t.Errorf("it saw %+v", seen)
	}
}

func TestPluginVariables(t *testing.T) {
	t.Parallel()
	result := setup{
		entry: fakeEntry(t, "tells surroundings", "${CLAUDE_PLUGIN_ROOT}",
			"${user_config.size}", "${user_config.mode}"),
		archive: `-- .claude-plugin/plugin.json --
{"name": "kit", "userConfig": {
  "size": {"type": "number", "title": "Size", "description": "How many.", "default": 3},
  "mode": {"type": "string", "title": "Mode", "description": "Which.", "default": "slow"}}}
-- ~/.claude/settings.json --
{"pluginConfigs": {"kit@shop": {"options": {"mode": "fast"}}}}
`}.probe(t)
	got, want := result.surroundings(t).Args, []string{result.files.Path("."), "3", "fast"}
	if !slices.Equal(got, want) || result.Launch.Name != "plugin:kit:notes" {
		t.Errorf("%s got %q, want %q", result.Launch.Name, got, want)
	}
}

func TestChoiceOfServers(t *testing.T) {
	t.Parallel()
	archive := `-- .mcp.json --
{"mcpServers": {"waiting": {"command": "absent"}, "rejected": {"command": "absent"}, "broken": {"url": "http://127.0.0.1:1"}}}
-- .claude/settings.json --
{"disabledMcpjsonServers": ["rejected"]}
`
	all := setup{archive: archive}.probe(t)
	all.expect(t, probe.Failed, "error server-start-failed, error server-start-failed", `server "broken" is skipped`)
	named := setup{archive: archive, choice: probe.Choice{Names: []string{"rejected"}}}.probe(t)
	if len(all.plan.Launches) != 1 || all.Launch.Name != "waiting" ||
		len(named.plan.Launches) != 1 || named.Launch.Name != "rejected" {
		t.Errorf("without a name it started %s, and with one %s", all.Launch.Name, named.Launch.Name)
	}
	_, err := setup{archive: archive, choice: probe.Choice{Names: []string{"wating"}}}.run(t.Context(), t)
	if err == nil || !strings.Contains(err.Error(), `the nearest is "waiting"`) {
		t.Errorf("an unknown name gave %v", err)
	}
	broken := setup{archive: "-- .mcp.json --\n{\"mcpServers\": {\n"}.probe(t)
	if !strings.Contains(broken.messages(), "not valid JSON") {
		t.Errorf("a file that cannot be parsed gave %q", broken.messages())
	}
}
