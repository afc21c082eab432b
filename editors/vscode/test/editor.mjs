// What a test can do in VS Code. It acts and reads through the API, which loses nothing however slow the machine is.
// The page is for what only the window shows: hovers, menus, the status bar and the like.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { eventually, startCodeServer, write } from "./code-server.mjs";

export async function startEditor(t, files, options) {
  const { project, page, inVSCode } = await startCodeServer(t, files, options);
  const path = (name) => join(project, name);
  const isNoticed = (name) => inVSCode(({ created }, file) => created.has(file), path(name));

  // VS Code starts to watch the disk some time after the window opens.
  let probes = 0;
  await eventually(async () => {
    write(path(`.vscode/probe-${++probes}`), "");
    assert.ok(await inVSCode(({ created }) => created.size), "no file is watched");
  });

  const editor = {
    page,
    path,
    inVSCode,
    read: (name) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : undefined),
    /** Waits until the watcher has told of a new file. Before that, its deletion would cancel out. */
    noticed: (name) => eventually(async () => assert.ok(await isNoticed(name), `${name} is not noticed`)),

    async command(...words) {
      await inVSCode(async ({ vscode }, words) => void (await vscode.commands.executeCommand(...words)), words);
    },

    /** The file in sight. */
    active: () =>
      inVSCode(({ vscode }) => {
        const { document } = vscode.window.activeTextEditor;
        return { name: document.uri.path, language: document.languageId, text: document.getText() };
      }),

    /** Waits until each given property of the file in sight matches its pattern. */
    shows: (patterns) =>
      eventually(async () => {
        const active = await editor.active();
        Object.entries(patterns).forEach(([property, pattern]) => assert.match(active[property], pattern));
      }),

    async open(name) {
      await inVSCode(async ({ vscode }, file) => {
        await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
      }, path(name));
      // The change of language closes whatever widget is open.
      const isClaudesJson = /(\.claude\/settings|\.mcp)\.json$/.test(name);
      await editor.shows({ name: RegExp(`${name}$`), language: isClaudesJson ? /^claude-json$/ : /./ });
    },

    /** Puts the cursor at the start of a text, or selects the text. */
    goTo: (text, { select } = {}) =>
      inVSCode(({ vscode }, text, length) => {
        const view = vscode.window.activeTextEditor;
        const start = view.document.getText().indexOf(text);
        view.selection = new vscode.Selection(view.document.positionAt(start), view.document.positionAt(start + length));
      }, text, select ? text.length : 0),

    async replace(old, text) {
      await editor.goTo(old, { select: true });
      const isMade = await inVSCode(({ vscode }, text) => {
        const view = vscode.window.activeTextEditor;
        return view.edit((edit) => edit.replace(view.selection, text));
      }, text);
      assert.ok(isMade);
    },

    /** Waits until a file has just these errors and warnings, of whatever source. */
    problems: (name, ...patterns) =>
      eventually(async () => {
        const found = await inVSCode(({ vscode }, file) =>
          vscode.languages
            .getDiagnostics(vscode.Uri.file(file))
            .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning)
            .map(({ source, range, message }) => `${source}:${range.start.line + 1}: ${message}`), path(name));
        const agree = found.length === patterns.length && patterns.every((pattern, i) => pattern.test(found[i]));
        assert.ok(agree, `${name} has ${JSON.stringify(found)}, not ${patterns.join()}`);
      }),

    /** Makes the action at the cursor whose title starts so, without the menu. It cannot move a file. */
    quickFix: (title) =>
      inVSCode(async ({ vscode }, title) => {
        const { document, selection } = vscode.window.activeTextEditor;
        const actions = await vscode.commands.executeCommand("vscode.executeCodeActionProvider", document.uri, selection);
        const action = actions.find((other) => other.title.startsWith(title));
        if (!action || (action.edit && !(await vscode.workspace.applyEdit(action.edit, { isRefactoring: true })))) {
          throw new Error(`${title} was not made, of: ${actions.map((other) => other.title)}`);
        }
        if (action.command) {
          await vscode.commands.executeCommand(action.command.command, ...action.command.arguments);
        }
      }, title),

    /**
     * Runs a command that opens a widget, until that shows the target. VS Code closes a widget by design when new
     * markers or settings arrive; then it is opened again, and given more time.
     */
    summon(command, target) {
      let timeout = 2000;
      return eventually(async () => {
        await page.keyboard.press("Escape");
        await editor.command(...[command].flat());
        await target.waitFor({ timeout: (timeout *= 2) });
      });
    },

    /** Summons the target and clicks it exactly once: the page finds it and sends the event in a single turn. */
    choose: (command, target, event = "click") =>
      eventually(async () => {
        await editor.summon(command, target);
        const send = (found, event) =>
          found.map((one) => one.dispatchEvent(new MouseEvent(event, { bubbles: true, cancelable: true })));
        assert.ok((await target.evaluateAll(send, event)).length > 0, `${target} has gone`);
      }),

    /** Runs a command that asks for a text. */
    async answer(command, text) {
      const input = page.locator(".quick-input-box input");
      await Promise.all([editor.command(command), input.fill(text).then(() => input.press("Enter"))]);
    },

    /** Takes one picture in the dark theme and one in the light, each once `show` has set the scene. */
    async screenshots(name, show) {
      for (const [colorScheme, theme] of [["dark", "vs-dark"], ["light", "vs"]]) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`.monaco-workbench.${theme}`).waitFor();
        await show?.();
        await page.screenshot({ path: `dist/screenshots/${name}-${colorScheme}.png`, animations: "disabled" });
      }
    },

    /** Leaves the window as it was at the start. */
    async reset() {
      await page.keyboard.press("Escape");
      await editor.command("workbench.action.closePanel");
      await editor.command("notifications.clearAll");
      await eventually(async () => {
        await editor.command("workbench.action.revertAndCloseActiveEditor");
        assert.equal(await inVSCode(({ vscode }) => vscode.window.tabGroups.activeTabGroup.tabs.length), 0);
      });
    },
  };
  return editor;
}
