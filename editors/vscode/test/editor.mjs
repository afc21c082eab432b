// Drives a real VS Code: code-server in Chromium, with the packed extension.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

import { chromium } from "playwright-core";

// All else is as VS Code has it by default. These keep it off the network, save nothing by themselves as on a desktop,
// and let a test read and picture the window.
const settings = {
  "files.autoSave": "off",
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off",
  "window.autoDetectColorScheme": true,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Only a fault takes this long. Nothing waits for it to pass. */
const deadline = Number(process.env.DEADLINE ?? 120_000);

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

async function listeningAddress(log) {
  for await (const line of createInterface(log)) {
    const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address) {
      return address;
    }
  }
  throw new Error("code-server did not start");
}

/** Opens a new project with the given files. */
export async function startEditor(files, { trusted }) {
  const scratch = mkdtempSync(join(tmpdir(), "mcplint-vscode-"));
  const project = join(scratch, "project");
  for (const [path, text] of Object.entries(files)) {
    write(join(project, path), text.replaceAll("@PROJECT@", project));
  }
  write(join(scratch, "data/User/settings.json"), JSON.stringify(settings));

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
  const page = await browser.newPage({ viewport: { width: 1100, height: 520 }, colorScheme: "light" });
  page.setDefaultTimeout(deadline);
  await page.goto(`http://${address}/?folder=${project}`);
  // The count of problems is among the last parts of the window to appear.
  await page.locator("[id='status.problems']").waitFor();

  /**
   * Makes a gesture that does no harm twice, until what it opens is there. VS Code closes a menu or drops a request
   * when the focus moves or new markers arrive meanwhile.
   */
  async function summon(target, gesture) {
    await until(`${target}`, async () => {
      await gesture();
      return target.first().waitFor({ timeout: 5000 }).then(() => true, () => false);
    });
  }

  async function press(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  }

  /** The query is a file's name, or ">" and a command. */
  async function pick(query) {
    // A file's row has its name, and then its folder.
    const text = query.startsWith(">") ? query.slice(1) : basename(query) + dirname(query);
    const row = page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
    await until(query, async () => {
      await press("Escape", "Control+P");
      const chosen = page.locator(".quick-input-box input").fill(query, { timeout: 5000 }).then(() => row.click({ timeout: 5000 }));
      return chosen.then(() => true, () => false);
    });
  }

  const theme = async (colorScheme, name) => {
    await page.emulateMedia({ colorScheme });
    await page.locator(`.monaco-workbench.${name}`).waitFor();
  };

  return {
    page,
    press,
    summon,
    path: (name) => join(project, name),
    write: (name, text) => write(join(project, name), text),
    read: (name) => (existsSync(join(project, name)) ? readFileSync(join(project, name), "utf8") : undefined),
    command: (title) => pick(`>${title}`),
    async open(name) {
      await pick(name);
      await page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
    },
    /** Takes one picture in the light theme and one in the dark. */
    async screenshots(name) {
      await theme("dark", "vs-dark");
      await page.screenshot({ path: `dist/screenshots/${name}-dark.png`, animations: "disabled" });
      await theme("light", "vs");
      await page.screenshot({ path: `dist/screenshots/${name}-light.png`, animations: "disabled" });
    },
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

/** Waits for a condition that no locator can express. */
export async function until(what, condition) {
  for (const end = Date.now() + deadline; !(await condition()); await setTimeout(50)) {
    if (Date.now() > end) {
      throw new Error(`waited in vain for ${what}`);
    }
  }
}
