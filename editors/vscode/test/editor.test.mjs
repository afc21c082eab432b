import assert from "node:assert/strict";
import { rmSync, statSync } from "node:fs";
import { test } from "node:test";

import { eventually } from "./code-server.mjs";
import { startEditor } from "./editor.mjs";

const settings = `{
  "cleanupPeriodDays": 30,
  "permissions": {
    "deny": ["Read(./.env)", "Bash(git push *)"]
  }
}
`;

const runsGuard = JSON.stringify(
  { hooks: { PreToolUse: [{ hooks: [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/tools/guard.sh' }] }] } },
  undefined,
  2,
);

/** Each step has a project of its own in the one window, so that it depends on no other. */
const projects = {
  "typed/.claude/settings.json": settings,
  "hover/.claude/settings.json": settings,
  "blank/.claude/settings.json": "{}",
  "twice/.claude/settings.json": '{\n  "$schema": "../schema.json",\n  "cleanupPeriodDays": "30",\n  "model": "opus"\n}\n',
  "twice/schema.json": '{"properties": {"cleanupPeriodDays": {"type": "number"}, "language": {}}}',
  "twice/other.json": '{"a": 1 "b": 2}',
  "layout/.mcp.json": '{"mcpServers": {}}',
  "loose/.claude/skills/deploy.md": "---\ndescription: Deploys the site.\n---\nRun make deploy.\n",
  "taken/.claude/skills/site/build/SKILL.md": "---\nname: build\ndescription: Builds the site.\n---\n",
  "taken/.claude/skills/build/notes.txt": "",
  "undo/.claude/settings.json": '{"mcpServers": {"notes": {"command": "notes"}}}\n',
  "ignore/.claude/settings.json": '{"permission": {},\n"cleanupPeriodDay": 3}\n',
  "ignore/.mcplint.yaml": "version: 1\n",
  "script/.claude/settings.json": runsGuard,
  "script/tools/README": "",
  "guard/.claude/settings.json": runsGuard,
  "guard/tools/guard.sh": "#!/bin/sh\njq -r .tool_input.command | grep -q sudo && echo No >&2 && exit 2\nexit 0\n",
  "pinned/.claude/settings.json": settings,
  "pinned/.mcplint.yaml": "claude-version: 2.1.240\n",
  "expect/.claude/settings.json": '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "exit 2"}]}]}}',
  "expect/.mcplint.yaml": 'expect:\n  deny: ["Bash(make)"]\n',
  "base/.claude/settings.json": '{"permissions": {"deny": ["WebSearch"]}}',
  "closed/.mcp.json": '{"mcpServers": {},}\n',
  "saved/.claude/settings.json": '\ufeff{\r\n\t"language": "😀", "cleanupPeriodDays": "30"\r\n}\r\n',
  ".vscode/settings.json": "{}",
  ".git/HEAD": "ref: refs/heads/main\n",
};

await test("a trusted workspace", async (t) => {
  const editor = await startEditor(t, projects, { trusted: true });
  const { page, problems, shows } = editor;
  const hover = (text) => page.locator(".monaco-hover:visible", { hasText: text });
  const action = (text) => page.locator(".action-widget .monaco-list-row", { hasText: text });
  const suggestion = (text) => page.locator(".suggest-widget.visible .monaco-list-row", { hasText: text });
  const status = page.locator("[id='mcplint.mcplint.status']");
  const showHover = (text) => editor.summon("editor.action.showHover", hover(text));
  const fixByMenu = (title) => editor.choose("editor.action.quickFix", action(title));
  const saved = (name, pattern) => eventually(() => assert.match(editor.read(name), pattern));
  const configure = (key, value) =>
    editor.inVSCode(({ vscode }, key, value) => vscode.workspace.getConfiguration().update(key, value), key, value);

  await status.getByText(/mcplint: \d/).waitFor();

  function step(name, body) {
    return t.test(name, { skip: !RegExp(process.env.STEP ?? "").test(name) }, async () => {
      try {
        await body();
      } catch (error) {
        await page.screenshot({ path: `dist/screenshots/failed ${name}.png` });
        throw error;
      } finally {
        await editor.reset();
      }
    });
  }

  await step("a typed mistake gets a squiggle, a page and a quick fix", async () => {
    const name = "typed/.claude/settings.json";
    await editor.open(name);
    await editor.replace("30", '"30"');
    await problems(name, /^mcplint:2: cleanupPeriodDays must be a number/);
    await page.locator(".editor-instance .squiggly-error").waitFor();
    await editor.goTo("30");
    await editor.screenshots("squiggle", () => showHover(/drops this whole file.*Quick Fix/s));
    await editor.choose("editor.action.showHover", hover("").getByText("settings-invalid-value"));
    const rulePage = page.frameLocator(".webview").frameLocator("iframe#active-frame");
    await editor.screenshots("page", () => rulePage.getByText("Evidence:").waitFor());
    await editor.open(name);
    await fixByMenu("Write 30");
    await shows({ text: /"cleanupPeriodDays": 30,/ });
    await problems(name);
  });

  await step("hover explains a permission rule", async () => {
    await editor.open("hover/.claude/settings.json");
    await editor.goTo("git push");
    await showHover(/denies/i);
  });

  await step("completion alone leads from {} to a hook", async () => {
    const suggest = "editor.action.triggerSuggest";
    await editor.open("blank/.claude/settings.json");
    await editor.replace("{}", "{hooks}");
    await editor.goTo("}");
    await editor.choose(suggest, suggestion(/^hooks/), "mousedown");
    // From here on, each choice opens the next list by itself.
    await suggestion("PreToolUse hook").dispatchEvent("mousedown");
    await suggestion("Bash").waitFor();
    await editor.screenshots("completion", () => editor.summon(suggest, suggestion("Bash")));
    await editor.choose(suggest, suggestion("Bash"), "mousedown");
    await shows({ text: /"matcher": "Bash",/ });
    const { text } = await editor.active();
    assert.equal(text, JSON.stringify(JSON.parse(text), undefined, /\n( +)/.exec(text)[1]));
  });

  await step("each fault shows once, also with a schema", async () => {
    const [name, other] = ["twice/.claude/settings.json", "twice/other.json"];
    await editor.open(name);
    await problems(name, /^mcplint:3: .*must be a number.*drops this whole file/s);
    await editor.replace('"30",', '"30"');
    // VS Code's own validation is on, and has had its turn since that edit.
    await editor.open(other);
    await problems(other, /^json:1: Expected comma/);
    await editor.open(name);
    await problems(name, /^mcplint:.*comma is missing.*drops this whole file/s);
    await editor.goTo("model");
    await editor.screenshots("once", () => showHover("comma is missing"));

    await editor.replace('"model": "opus"', '"model": "opus", "languag"');
    await editor.goTo('"\n}');
    const labels = await editor.inVSCode(async ({ vscode }) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const list = await vscode.commands.executeCommand("vscode.executeCompletionItemProvider", document.uri, selection.start);
      return list.items.map(({ label }) => label.label ?? label);
    });
    assert.deepEqual(labels.filter((label) => label === "language"), ["language"]);
  });

  await step("Claude's JSON can still be formatted", async () => {
    await editor.open("layout/.mcp.json");
    await editor.command("editor.action.formatDocument");
    await shows({ text: /^\s+"mcpServers": \{\}$/m });
  });

  await step("a fix on save keeps the mark, the line endings and the tabs", async () => {
    const name = "saved/.claude/settings.json";
    await editor.open(name);
    await configure("editor.codeActionsOnSave", { "source.fixAll.mcplint": "explicit" });
    await editor.replace("😀", "😀😀");
    await editor.command("workbench.action.files.save");
    await configure("editor.codeActionsOnSave", {});
    assert.equal(editor.read(name), projects[name].replace("😀", "😀😀").replace('"30"', "30"));
  });

  await step("a loose skill moves into its folder, and gets the name that VS Code demands", async () => {
    const [loose, moved] = ["loose/.claude/skills/deploy.md", "loose/.claude/skills/deploy/SKILL.md"];
    await editor.open(loose);
    await problems(loose, /^mcplint/);
    await fixByMenu("Move to");
    await shows({ name: /SKILL\.md$/, text: /name: deploy/ });
    await saved(moved, /name: deploy/);
    await problems(moved);
    await problems(loose);
    assert.equal(editor.read(loose), undefined);
  });

  await step("a declined fix says why", async () => {
    await editor.open("taken/.claude/skills/site/build/SKILL.md");
    const declined = action(/Cannot move.*already exists/);
    await editor.screenshots("declined", () => editor.summon("editor.action.quickFix", declined));
  });

  await step("undoing a move leaves no empty file", async () => {
    const [name, servers] = ["undo/.claude/settings.json", "undo/.mcp.json"];
    for (const undoneIn of [name, servers]) {
      await editor.open(name);
      await problems(name, /mcpServers/);
      await editor.goTo("mcpServers");
      await fixByMenu("Move");
      await saved(servers, /notes/);
      await saved(name, /^\{\}/);
      await editor.open(undoneIn);
      await editor.command("undo");
      await eventually(() => assert.equal(editor.read(servers), undefined));
      await editor.open(name);
      await shows({ text: /notes/ });
      await editor.command("workbench.action.files.saveAll");
      await saved(name, /notes/);
      assert.equal(editor.read(servers), undefined);
    }
  });

  await step("every ignore entry is saved", async () => {
    const name = "ignore/.claude/settings.json";
    await editor.open(name);
    for (const key of ["permission", "cleanupPeriodDay"]) {
      await editor.goTo(key);
      await editor.quickFix("Ignore this finding");
    }
    assert.equal(editor.read("ignore/.mcplint.yaml").match(/key-misspelt/g).length, 2);
    await problems(name);
  });

  await step("a missing script is created, and is missing again once it is deleted", async () => {
    const [name, script] = ["script/.claude/settings.json", "script/tools/guard.sh"];
    await editor.open(name);
    await editor.goTo("guard.sh");
    await editor.quickFix("Create tools/guard.sh");
    await shows({ text: /A hook for PreToolUse/ });
    await problems(name);
    await editor.screenshots("script");
    assert.ok(statSync(editor.path(script)).mode & 0o100);
    await editor.noticed(script);
    rmSync(editor.path(script));
    await problems(name, /does not exist/);
  });

  await step("a mistake in a script shows at its line as it is typed", async () => {
    const script = "guard/tools/guard.sh";
    await editor.open(script);
    await editor.replace("tool_input", "toolinput");
    await problems(script, /^mcplint:2: /);
    await editor.goTo("toolinput");
    await editor.screenshots("in-script", () => showHover("this runs the script"));
    await editor.quickFix("");
    await shows({ text: /tool_input/ });
    await problems(script);
  });

  await step("the status names the release, and the commands run in the project", async () => {
    const name = "pinned/.claude/settings.json";
    await editor.open(name);
    await status.getByText("mcplint: 2.1.240").waitFor();
    await editor.command("mcplint.explainLoaded");
    await shows({ name: /explain loaded/, text: /\.claude\/settings\.json/ });
    await editor.screenshots("explain");
    // A report has no project of its own, so the next one is about the same.
    await editor.answer("mcplint.explainCall", "Bash git push --force");
    await shows({ name: /explain call/, text: /den[iy].*Bash\(git push \*\)/is });
    await editor.command("mcplint.doctor");
    await shows({ name: /doctor/, text: /\S/ });
    await editor.command("mcplint.openConfiguration");
    await shows({ name: /pinned\/\.mcplint\.yaml/ });
  });

  await step("an expected call has a hover, a review and a test", async () => {
    await editor.open("expect/.mcplint.yaml");
    await editor.goTo("make");
    await showHover("asked about");
    await editor.answer("mcplint.review", "../base");
    await shows({ name: /review/, text: /WebSearch/ });
    await editor.command("mcplint.test");
    const terminal = page.locator(".xterm-rows");
    await terminal.getByText("[y/N]").waitFor();
    await terminal.getByText(/runs\s+"exit 2"/).waitFor();
    await editor.screenshots("test");
    await editor.command("workbench.action.terminal.sendSequence", { text: "y\r" });
    await terminal.getByText("No errors or warnings").waitFor();
  });

  await step("fix all in the workspace mends and saves a closed file", async () => {
    await problems("closed/.mcp.json", /no comma/);
    await editor.command("mcplint.fixAllInWorkspace");
    assert.equal(editor.read("closed/.mcp.json"), '{"mcpServers": {}}\n');
    await problems("closed/.mcp.json");
  });

  await step("the log names the program, and mcplint.enable stops and starts it", async () => {
    const name = "taken/.claude/skills/site/build/SKILL.md";
    await editor.command("mcplint.showOutput");
    await page.locator(".output-view .view-lines", { hasText: /runs\sfrom/ }).waitFor();
    await editor.screenshots("log");
    await editor.open("hover/.claude/settings.json");
    await configure("mcplint.enable", false);
    await status.getByText("mcplint: off").waitFor();
    await shows({ language: /^json/ });
    await problems(name);
    await configure("mcplint.enable", true);
    await status.getByText(/mcplint: \d/).waitFor();
    await shows({ language: /^claude-json$/ });
    await problems(name, /^mcplint/);
    await editor.command("mcplint.restart");
    await problems(name, /^mcplint/);
  });

  await step("the listing has its icon, its README and the changelog", async () => {
    await page.setViewportSize({ width: 1100, height: 900 });
    await editor.command("extension.open", "mcplint.mcplint");
    await page.locator(".extension-editor .navbar").getByText("Changelog").waitFor();
    const icon = page.locator(".extension-editor img.icon");
    await eventually(async () => assert.ok(await icon.evaluate((image) => image.naturalWidth > 200)));
    const readme = page.frameLocator(".webview").last().frameLocator("iframe#active-frame");
    await editor.screenshots("listing", () => readme.getByText("Quick Fix: Write 30").waitFor());
  });
});

await test("an untrusted workspace with only an agent", { skip: !/untrusted|^$/.test(process.env.STEP ?? "") }, async (t) => {
  const files = {
    ".claude/agents/reviewer.md": "---\nname: reviewer\n---\nReview the change.\n",
    ".vscode/settings.json": '{"mcplint.path": "@PROJECT@/own-mcplint"}\n',
    "own-mcplint": "#!/bin/sh\ntouch @PROJECT@/ran\necho 'this build is broken' >&2\nexit 2\n",
  };
  const editor = await startEditor(t, files, { trusted: false });
  const { page } = editor;

  // No file is open.
  await editor.problems(".claude/agents/reviewer.md", /^mcplint:.*description/);
  await editor.screenshots("untrusted");
  assert.equal(editor.read("ran"), undefined);

  const commands = page.locator(".quick-input-list .monaco-list-row");
  await editor.summon(["workbench.action.quickOpen", ">mcplint: "], commands.getByText("Run Doctor"));
  assert.equal(await commands.getByText("Test Hooks").count(), 0);
  await assert.rejects(editor.command("mcplint.test"), /needs a trusted one/);

  await editor.choose("workbench.trust.manage", page.getByRole("button", { name: /^Trust/ }).first());
  await page.locator(".statusbar").getByText("mcplint: not running").waitFor();
  // A toast fades, but its message stays in this list.
  await editor.command("notifications.showList");
  await page.locator(".notifications-center", { hasText: "mcplint cannot start: this build is broken" }).waitFor();
  await editor.screenshots("cannot-start");
  assert.equal(editor.read("ran"), "");
});
