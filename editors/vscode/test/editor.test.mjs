import assert from "node:assert/strict";
import { rmSync, statSync } from "node:fs";
import { test } from "node:test";

import { startEditor, until } from "./editor.mjs";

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
  "taken/.claude/skills/build.md": "---\ndescription: Builds the site.\n---\n",
  "taken/.claude/skills/build/SKILL.md": "---\nname: build\ndescription: Builds the site.\n---\n",
  "undo/.claude/settings.json": '{"mcpServers": {"notes": {"command": "notes"}}}\n',
  "ignore/.claude/settings.json": '{"permission": {},\n"cleanupPeriodDay": 3}\n',
  "ignore/.mcplint.yaml": "version: 1\n",
  "script/.claude/settings.json": runsGuard,
  "guard/.claude/settings.json": runsGuard,
  "guard/tools/guard.sh": "#!/bin/sh\njq -r .tool_input.command | grep -q sudo && echo No >&2 && exit 2\nexit 0\n",
  "pinned/.claude/settings.json": settings,
  "pinned/.mcplint.yaml": "claude-version: 2.1.240\n",
  "expect/.claude/settings.json": '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "exit 2"}]}]}}',
  "expect/.mcplint.yaml": 'expect:\n  deny: ["Bash(make)"]\n',
  "base/.claude/settings.json": '{"permissions": {"deny": ["WebSearch"]}}',
  ".vscode/settings.json": "{}",
  ".git/HEAD": "ref: refs/heads/main\n",
};

await test("a trusted workspace", async (t) => {
  const editor = await startEditor(projects, { trusted: true });
  t.after(() => editor.stop());
  const { page, press, summon } = editor;
  const squiggle = page.locator(".editor-instance .squiggly-error");
  const line = (text) => page.locator(".editor-instance .view-line", { hasText: text });
  const suggestion = (text) => page.locator(".suggest-widget.visible .monaco-list-row", { hasText: text });
  const status = page.locator("[id='mcplint.mcplint.status']");
  const showHover = () => press("Escape", "Control+K", "Control+I");
  const tab = (text) => page.locator(".tab.active", { hasText: text });

  function step(name, body) {
    const skip = !name.includes(process.env.STEP ?? "");
    return t.test(name, { skip }, () =>
      body().catch(async (error) => {
        await page.screenshot({ path: `dist/screenshots/failed ${name}.png` });
        throw error;
      }),
    );
  }

  /** Keys typed before the language has changed would go to VS Code's own support for JSON. */
  async function openJson(name) {
    await editor.open(name);
    await page.locator(".editor-instance[data-mode-id='claude-json']").waitFor();
  }

  /** By keys, because a click may land on a hover. */
  const goToEndOfLine = (number) => press("Escape", "Control+Home", ...Array(number - 1).fill("ArrowDown"), "End");

  async function offered(title) {
    const action = page.locator(".action-widget .monaco-list-row", { hasText: title });
    await summon(action, () => press("Escape", "Control+."));
    return action;
  }

  async function quickFix(title) {
    await until(title, async () => {
      const action = await offered(title);
      for (let rows = await page.locator(".action-widget .monaco-list-row").count(); rows > 0; rows--) {
        if (await action.and(page.locator(".focused")).isVisible()) {
          return true;
        }
        await press("ArrowDown");
      }
      return false;
    });
    await press("Enter");
  }

  /** Waits until the file in sight has just these problems, of whatever source. */
  async function problems(...patterns) {
    const rows = page.locator(".markers-panel .monaco-list-row:has(.marker-message-details-container)");
    await until(`the problems ${patterns.join()}`, async () => {
      const texts = await rows.allTextContents();
      return texts.length === patterns.length && patterns.every((pattern, i) => pattern.test(texts[i]));
    });
  }

  async function withProblemsOf(folder, body) {
    await editor.command("View: Focus Problems");
    const filter = page.locator(".viewpane-filter input[placeholder*='node_modules']");
    await filter.fill(`**/${folder}/**`);
    await press("Control+1");
    try {
      await body();
    } finally {
      await filter.fill("");
      await editor.command("View: Toggle Panel Visibility");
    }
  }

  await step("a typed mistake gets a squiggle, a page and a quick fix", async () => {
    await openJson("typed/.claude/settings.json");
    // A quote surrounds the selection only once VS Code has loaded the language's brackets.
    await summon(line('"cleanupPeriodDays": "30",'), async () => {
      await editor.command("File: Revert File");
      await line('"cleanupPeriodDays": 30,').waitFor();
      await goToEndOfLine(2);
      await press("ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft");
      await page.keyboard.type('"');
    });
    await squiggle.waitFor();
    const hover = page.locator(".monaco-hover:visible", { hasText: "drops this whole file" });
    await summon(hover.getByText("Quick Fix"), showHover);
    await editor.screenshots("squiggle");
    await summon(hover, showHover);
    await hover.getByText("settings-invalid-value").click();
    await tab("settings-invalid-value.md").waitFor();
    await page.frameLocator(".webview").frameLocator("iframe").getByText("Evidence:").waitFor();
    await editor.screenshots("page");
    await editor.command("View: Close Editor");
    await openJson("typed/.claude/settings.json");
    await quickFix("Write 30");
    await line('"cleanupPeriodDays": 30,').waitFor();
    await squiggle.waitFor({ state: "detached" });
  });

  await step("hover explains a permission rule", async () => {
    await openJson("hover/.claude/settings.json");
    await goToEndOfLine(4);
    await press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft");
    await summon(page.locator(".monaco-hover", { hasText: /denies/i }), showHover);
  });

  await step("completion alone leads from {} to a hook", async () => {
    await openJson("blank/.claude/settings.json");
    await goToEndOfLine(1);
    await press("ArrowLeft");
    await page.keyboard.type("hooks");
    await summon(suggestion(/^hooks/), () => press("Escape", "Control+Space"));
    await suggestion(/^hooks/).click();
    await suggestion("PreToolUse hook").click();
    await suggestion("Bash").waitFor();
    await editor.screenshots("completion");
    await summon(suggestion("Bash"), () => press("Escape", "Control+Space"));
    await suggestion("Bash").click();
    await line('"matcher": "Bash",').waitFor();
    await press("Control+S");
    await until("the save", () => editor.read("blank/.claude/settings.json").includes("Bash"));
    const text = editor.read("blank/.claude/settings.json");
    assert.equal(text, JSON.stringify(JSON.parse(text), undefined, /\n( +)/.exec(text)[1]));
  });

  await step("each fault shows once, also with a schema", () =>
    withProblemsOf("twice/.claude", async () => {
      // This shows that VS Code's own validation is on, and has started.
      await editor.open("twice/other.json");
      await squiggle.waitFor();
      await openJson("twice/.claude/settings.json");
      await problems(/must be a number.*mcplint.*drops this whole file|must be a number.*drops this whole file.*mcplint/);
      await goToEndOfLine(3);
      await press("Backspace");
      await problems(/comma is missing.*drops this whole file/);
      await editor.screenshots("once");
      await page.keyboard.type(',\n"languag');
      await summon(suggestion(/^language/), () => press("Escape", "Control+Space"));
      assert.equal(await suggestion(/^language/).count(), 1);
    }),
  );

  await step("Claude's JSON can still be formatted", async () => {
    await openJson("layout/.mcp.json");
    await editor.command("Format Document");
    await line(/^\s+"mcpServers":\s\{\}$/).waitFor();
  });

  await step("a loose skill moves into its folder, and gets the name that VS Code demands", async () => {
    await editor.open("loose/.claude/skills/deploy.md");
    await squiggle.waitFor();
    await quickFix("Move to");
    await tab("SKILL.md").waitFor();
    await line("name: deploy").waitFor();
    await squiggle.waitFor({ state: "detached" });
    await until("the new file", () => editor.read("loose/.claude/skills/deploy/SKILL.md")?.includes("name: deploy"));
    assert.equal(editor.read("loose/.claude/skills/deploy.md"), undefined);
  });

  await step("a declined fix says why", async () => {
    await editor.open("taken/.claude/skills/build.md");
    await squiggle.waitFor();
    await offered(/Cannot move.*already exists/);
    await editor.screenshots("declined");
  });

  await step("undoing a move leaves no empty file", async () => {
    await openJson("undo/.claude/settings.json");
    await squiggle.waitFor();
    await quickFix("Move");
    await until("the move", () => editor.read("undo/.mcp.json")?.includes("notes"));
    await openJson("undo/.mcp.json");
    await press("Control+Z");
    await until("the undo", () => editor.read("undo/.mcp.json") === undefined);
    await editor.command("File: Save All");
    await until("the save", () => editor.read("undo/.claude/settings.json").includes("notes"));
    assert.equal(editor.read("undo/.mcp.json"), undefined);
  });

  await step("every ignore entry is saved", async () => {
    await openJson("ignore/.claude/settings.json");
    for (const number of [1, 2]) {
      await until("the findings", async () => (await squiggle.count()) === 3 - number);
      await goToEndOfLine(number);
      await quickFix("Ignore this finding");
      await until("the entry", () => editor.read("ignore/.mcplint.yaml").split("key-misspelt").length === number + 1);
    }
    await squiggle.waitFor({ state: "detached" });
  });

  await step("a missing script is created, and is missing again once it is deleted", () =>
    withProblemsOf("script", async () => {
      await openJson("script/.claude/settings.json");
      await goToEndOfLine(8);
      await quickFix("Create tools/guard.sh");
      await line("A hook for PreToolUse").waitFor();
      await problems();
      await editor.screenshots("script");
      assert.ok(statSync(editor.path("script/tools/guard.sh")).mode & 0o100);
      rmSync(editor.path("script/tools/guard.sh"));
      await problems(/does not exist/);
    }),
  );

  await step("a mistake in a script shows at its line as it is typed", async () => {
    const warning = page.locator(".editor-instance .squiggly-warning");
    await editor.open("guard/tools/guard.sh");
    await goToEndOfLine(2);
    await press("Home", ...Array("jq -r .tool".length).fill("ArrowRight"), "Delete");
    await warning.waitFor();
    await summon(page.locator(".monaco-hover", { hasText: "this runs the script" }), showHover);
    await editor.screenshots("in-script");
    await quickFix("tool_input");
    await line("tool_input").waitFor();
    await warning.waitFor({ state: "detached" });
  });

  await step("the status names the release, and the commands run in the project", async () => {
    await openJson("pinned/.claude/settings.json");
    await status.getByText("mcplint: 2.1.240").waitFor();
    await editor.command("mcplint: Explain What Loads");
    await line(".claude/settings.json").waitFor();
    await editor.screenshots("explain");
    await openJson("pinned/.claude/settings.json");
    await editor.command("mcplint: Explain a Tool Call");
    await page.getByPlaceholder("Bash git push").fill("Bash git push --force");
    await press("Enter");
    await line("Bash(git push *)").and(line(/den[iy]/i)).first().waitFor();
    await editor.command("mcplint: Run Doctor");
    await tab("mcplint doctor").waitFor();
    await openJson("pinned/.claude/settings.json");
    await editor.command("mcplint: Open .mcplint.yaml");
    await line("claude-version: 2.1.240").waitFor();
  });

  await step("an expected call has a hover, a review and a test", async () => {
    await editor.open("expect/.mcplint.yaml");
    await goToEndOfLine(2);
    await press("ArrowLeft", "ArrowLeft", "ArrowLeft");
    await summon(page.locator(".monaco-hover", { hasText: "asked about" }), showHover);
    await editor.command("mcplint: Review Changes");
    await page.locator(".quick-input-message", { hasText: "revision" }).waitFor();
    await page.locator(".quick-input-box input").fill("../base");
    await press("Enter");
    await line("WebSearch").first().waitFor();
    await editor.open("expect/.mcplint.yaml");
    await editor.command("mcplint: Test Hooks");
    const terminal = page.locator(".xterm-rows");
    await terminal.getByText("[y/N]").waitFor();
    await page.locator(".xterm").click();
    await press("y", "Enter");
    await terminal.getByText("No errors or warnings").waitFor();
    await editor.screenshots("test");
    await editor.command("View: Toggle Panel Visibility");
  });

  await step("fix all in the workspace mends and saves a closed file", async () => {
    editor.write("closed/.mcp.json", '{"mcpServers": {},}\n');
    await withProblemsOf("closed", () => problems(/no comma/));
    await editor.command("mcplint: Fix All in Workspace");
    await until("the fix", () => editor.read("closed/.mcp.json") === '{"mcpServers": {}}\n');
  });

  await step("the log names the program, and mcplint.enable stops and starts it", async () => {
    await openJson("hover/.claude/settings.json");
    await editor.command("mcplint: Show Output");
    await page.locator(".output-view").waitFor();
    // The output sometimes inherits the last filter of the problems, which hides every line.
    const log = page.locator(".output-view .view-lines", { hasText: /runs\sfrom.*bin\/mcplint/ });
    await summon(log, () => page.locator(".viewpane-filter input:visible").first().fill(""));
    await editor.screenshots("log");
    await editor.command("View: Toggle Panel Visibility");
    editor.write(".vscode/settings.json", '{"mcplint.enable": false}');
    await status.getByText("mcplint: off").waitFor();
    await page.locator(".editor-instance[data-mode-id^='json']").waitFor();
    editor.write(".vscode/settings.json", "{}");
    await status.getByText(/mcplint: \d/).waitFor();
    await page.locator(".editor-instance[data-mode-id='claude-json']").waitFor();
  });

  await step("the listing has its icon, its picture and the changelog", async () => {
    await editor.command("Extensions: Show Installed Extensions");
    await page.locator(".extension-list-item", { hasText: "mcplint" }).locator(".description").click();
    await page.locator(".extension-editor .navbar").getByText("Changelog").waitFor();
    await page.setViewportSize({ width: 1100, height: 900 });
    await until("the icon", () => page.locator(".extension-editor img.icon").evaluate((icon) => icon.naturalWidth > 200));
    await page.frameLocator(".webview").last().frameLocator("iframe").getByText("Quick Fix: Write 30").waitFor();
    await editor.screenshots("listing");
  });
});

await test("an untrusted workspace with only an agent", async (t) => {
  const editor = await startEditor(
    {
      ".claude/agents/reviewer.md": "---\nname: reviewer\n---\nReview the change.\n",
      ".vscode/settings.json": '{"mcplint.path": "@PROJECT@/own-mcplint"}\n',
      "own-mcplint": "#!/bin/sh\ntouch @PROJECT@/ran\necho 'this build is broken' >&2\nexit 2\n",
    },
    { trusted: false },
  );
  t.after(() => editor.stop());
  const { page } = editor;

  // No file is open.
  await page.locator("[id='status.problems'][aria-label*='Errors: 1']").waitFor();
  await editor.screenshots("untrusted");
  assert.equal(editor.read("ran"), undefined);

  const commands = page.locator(".quick-input-list .monaco-list-row");
  await editor.summon(commands.getByText("Run Doctor"), async () => {
    await editor.press("Escape", "Control+Shift+P");
    await page.keyboard.type("mcplint: ");
  });
  assert.equal(await commands.getByText("Test Hooks").count(), 0);
  await editor.press("Escape");

  await page.locator(".statusbar").getByText("Restricted Mode").click();
  await page.getByRole("button", { name: /^Trust/ }).first().click();
  await page.locator(".statusbar").getByText("mcplint: not running").waitFor();
  await page.locator(".notification-toast", { hasText: "mcplint cannot start: this build is broken" }).waitFor();
  await editor.screenshots("cannot-start");
  assert.equal(editor.read("ran"), "");
});
