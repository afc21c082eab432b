// Drives a real VS Code: code-server in Chromium, with the packed extension.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const quiet = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "json.validate.enable": false,
  "security.workspace.trust.startupPrompt": "never",
};

/**
 * @param {string} path
 * @param {string} text
 */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

/** @param {NodeJS.ReadableStream} log */
async function listeningAddress(log) {
  for await (const line of createInterface(log)) {
    const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) {
      return address;
    }
  }
  throw new Error("code-server did not start");
}

/**
 * Opens a new project with the given files.
 * @param {Record<string, string>} files
 * @param {{trusted: boolean}} options
 */
export async function startEditor(files, { trusted }) {
  const scratch = mkdtempSync(join(tmpdir(), "mcplint-vscode-"));
  const project = join(scratch, "project");
  for (const [path, text] of Object.entries(files)) {
    write(join(project, path), text.replaceAll("@PROJECT@", project));
  }
  write(join(scratch, "data/User/settings.json"), JSON.stringify(quiet));

  const env = { PATH: process.env.PATH, HOME: join(scratch, "home"), EXTENSIONS_GALLERY: "{}" };
  const folders = ["--user-data-dir", join(scratch, "data"), "--extensions-dir", join(scratch, "extensions")];
  execFileSync("code-server", [...folders, "--install-extension", `mcplint-${process.platform}-${process.arch}.vsix`], { env });
  const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const server = spawn("code-server", [...folders, ...flags, ...(trusted ? ["--disable-workspace-trust"] : [])], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const kill = () => process.kill(-Number(server.pid), "SIGKILL");
  // Its process group is its own, so an interrupted run would leave it behind.
  process.once("SIGINT", kill).once("SIGTERM", kill);
  const address = await listeningAddress(server.stdout);
  server.stdout.resume();

  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const page = await browser.newPage({ viewport: { width: 1100, height: 420 } });
  page.setDefaultTimeout(60_000);
  await page.goto(`http://${address}/?folder=${project}`);
  // The count of problems is among the last parts of the window to appear.
  await page.locator("[id='status.problems']").waitFor();

  /** @param {string} query a file's name, or ">" and a command */
  async function pick(query) {
    await page.keyboard.press("Control+P");
    await page.locator(".quick-input-box input").fill(query);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: query.replace(/^>/, "") }).first().click();
  }

  return {
    page,
    project,
    /** @param {string} title */
    command: (title) => pick(`>${title}`),
    /** @param {string} name */
    async open(name) {
      await pick(name);
      await page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
    },
    /** @param {string} name */
    screenshot: (name) => page.screenshot({ path: `dist/screenshots/${name}.png` }),
    async stop() {
      await browser.close();
      const ended = once(server, "exit");
      process.off("SIGINT", kill).off("SIGTERM", kill);
      kill();
      await ended;
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
