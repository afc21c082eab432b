package settings

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/doc"
	"mcplint/schema"
)

var sandboxLimit = &lint.Rule{
	Name:     "sandbox-limit",
	Severity: lint.Info,
	Summary:  "a setting of the sandbox does less than it seems to",
	Effect:   "commands still fail in the sandbox, or files stay readable",
	Detail:   "It covers Unix sockets, `localhost`, `denyRead`, and certificates on macOS.",
	Evidence: lint.Observed + " for sockets on Linux and for denyRead; the others are reported",
	Bad: `flags: --os linux
-- .claude/settings.json --
{"sandbox": {"enabled": true, "network": {"allowUnixSockets": ["/run/notes.sock"]}}}
`,
	Good: `flags: --os linux
-- .claude/settings.json --
{"sandbox": {"enabled": true, "excludedCommands": ["notes *"]}}
`,
}

func checkSandboxLimits(p *lint.Pass, sandbox *doc.Node) {
	enabled := sandbox.Get("enabled")
	if !enabled.IsTrue() {
		return
	}
	holds := func(list *doc.Node, part string) bool {
		return slices.ContainsFunc(list.Items(), func(item *doc.Node) bool { return strings.Contains(item.Str(), part) })
	}
	report := func(at *doc.Node, message, effect string) {
		p.Report(sandboxLimit, at.KeySpan, "%s", message).Costs("%s", effect)
	}
	network := sandbox.Get("network")
	switch sockets := network.Get("allowUnixSockets"); {
	case len(sockets.Items()) == 0, network.Get("allowAllUnixSockets").IsTrue():
	case p.Target.OS == schema.Linux:
		report(sockets, "allowUnixSockets does nothing on Linux",
			"every Unix socket stays closed; use excludedCommands, or allowAllUnixSockets")
	case holds(sockets, "*"):
		report(sockets, "allowUnixSockets takes no wildcard", "that socket stays closed; name a folder above it")
	}
	if domains := network.Get("allowedDomains"); holds(domains, "localhost") || holds(domains, "127.0.0.1") {
		report(domains, "allowedDomains does not open this machine's own ports",
			"on Linux only excludedCommands reach them; macOS needs allowLocalBinding")
	}
	denied := sandbox.Get("filesystem", "denyRead")
	if len(denied.Items()) > 0 && !holds(p.File.Setting("permissions", "deny"), "Read") {
		report(denied, "denyRead binds only commands", "the Read tool needs a Read(...) rule in permissions.deny")
	}
	isHandled := sandbox.Get("enableWeakerNetworkIsolation").IsTrue() || holds(sandbox.Get("excludedCommands"), "gh")
	if p.Target.OS == schema.MacOS && !isHandled {
		report(enabled, "in the sandbox of macOS, Go programs such as gh cannot verify certificates",
			`they fail with "x509: OSStatus -26276"; list them in excludedCommands, as in "gh *"`)
	}
}
