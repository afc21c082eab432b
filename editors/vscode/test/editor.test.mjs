import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { startEditor } from "./editor.mjs";

const settings = `{
  "cleanupPeriodDays": 30,
  "permissions": {
    "deny": ["Read(./.env)", "Bash(git push *)"]
  }
}
`;

await test("a trusted workspace", async (t) => {
  const editor = await startEditor(
    {
      ".claude/settings.json": settings,
      // VS Code's own check of a SKILL.md wants a name, which Claude does not.
      ".claude/skills/deploy.md": "---\nname: deploy\ndescription: Deploys the site.\n---\nRun make deploy.\n",
    },
    { trusted: true },
  );
  t.after(() => editor.stop());
  t.afterEach((step) => editor.screenshot(`after ${step.name}`));
  const { page } = editor;
  const squiggle = page.locator(".editor-instance .squiggly-error");

  /** @param {string} text */
  const line = (text) => page.locator(".editor-instance .view-line", { hasText: text });

  /**
   * By keys, because a click may land on a hover.
   * @param {number} number
   */
  async function goToEndOfLine(number) {
    for (const key of ["Escape", "Control+Home", ...Array.from({ length: number - 1 }, () => "ArrowDown"), "End"]) {
      await page.keyboard.press(key);
    }
  }

  /** @param {string} title */
  async function quickFix(title) {
    await page.locator(".editor-instance [class*='codicon-'][class*='bulb']").first().waitFor();
    const action = page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
    // VS Code cancels the request when new markers arrive meanwhile, as they do just after a file opens.
    for (let asked = 0; asked < 10 && !(await action.isVisible()); asked++) {
      await page.keyboard.press("Escape");
      await page.keyboard.press("Control+.");
      await action.waitFor({ timeout: 3000 }).catch(() => undefined);
    }
    await action.waitFor();
    await editor.screenshot(title);
    await page.keyboard.press("Enter");
  }

  await t.test("a typed mistake gets a squiggle, and the quick fix mends it", async () => {
    await editor.open("settings.json");
    await line("30").getByText("30").dblclick();
    await page.keyboard.type('"');
    await squiggle.waitFor();
    await editor.command("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: "drops this whole file" }).waitFor();
    await page.locator(".monaco-hover").getByText("Quick Fix...").waitFor();
    await editor.screenshot("squiggle");
    await page.keyboard.press("Escape");
    await quickFix("Write 30");
    await squiggle.waitFor({ state: "detached" });
    await line('"cleanupPeriodDays": 30,').waitFor();
  });

  await t.test("hover explains a permission rule", async () => {
    await line("git push").getByText("git push").hover();
    await page.locator(".monaco-hover", { hasText: /denies/i }).waitFor();
    await editor.screenshot("hover");
    await page.mouse.move(0, 0);
  });

  await t.test("completion writes a key and its value, with the missing comma", async () => {
    await goToEndOfLine(3);
    await page.keyboard.type('\n"defaultM');
    await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "defaultMode" }).waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Control+Space");
    await page.locator(".suggest-widget .monaco-list-row", { hasText: "acceptEdits" }).waitFor();
    await editor.screenshot("completion");
    await page.locator(".suggest-widget .monaco-list-row", { hasText: "acceptEdits" }).click();
    await line('"defaultMode": "acceptEdits",').waitFor();
    await squiggle.waitFor({ state: "detached" });
  });

  await t.test("a quick fix moves a loose skill into its folder", async () => {
    await editor.open("deploy.md");
    await squiggle.waitFor();
    await quickFix("Move to");
    await page.locator(".tab.active", { hasText: "SKILL.md" }).waitFor();
    await squiggle.waitFor({ state: "detached" });
    assert.ok(existsSync(join(editor.project, ".claude/skills/deploy/SKILL.md")));
    assert.ok(!existsSync(join(editor.project, ".claude/skills/deploy.md")));
  });

  await t.test("the server works after a restart", async () => {
    await editor.command("mcplint: Restart Server");
    await editor.open("SKILL.md");
    await goToEndOfLine(2);
    await page.keyboard.type("\ncontext: forked");
    await page.keyboard.press("Control+Shift+M");
    await page.locator(".markers-panel .monaco-list-row", { hasText: /forked.*mcplint/ }).waitFor();
  });
});

await test("a workspace chooses the binary only once it is trusted", async (t) => {
  const editor = await startEditor(
    {
      ".mcp.json": '{"mcpServers": {"docs": {"url": "https://docs.example.com/mcp"}}}\n',
      ".vscode/settings.json": '{"mcplint.path": "@PROJECT@/own-mcplint"}\n',
      "own-mcplint": "#!/bin/sh\ntouch @PROJECT@/ran\necho 'this build is broken' >&2\nexit 2\n",
    },
    { trusted: false },
  );
  t.after(() => editor.stop());
  const { page } = editor;

  await editor.open(".mcp.json");
  await page.locator(".editor-instance .squiggly-error").waitFor();
  await editor.screenshot("untrusted");
  assert.ok(!existsSync(join(editor.project, "ran")));

  await page.locator(".statusbar").getByText("Restricted Mode").click();
  await page.getByRole("button", { name: /^Trust/ }).first().click();
  await page.locator(".notification-toast", { hasText: "mcplint cannot start: this build is broken" }).waitFor();
  await editor.screenshot("cannot-start");
  assert.ok(existsSync(join(editor.project, "ran")));
});
