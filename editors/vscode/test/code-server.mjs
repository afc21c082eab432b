// Starts a real VS Code: code-server in Chromium, with the packed extension and the driver.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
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
const deadline = Number(process.env.DEADLINE ?? 180_000);

/** Repeats a function until it throws nothing, and gives its result. */
export async function eventually(check) {
  for (const end = Date.now() + deadline; ; await setTimeout(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) {
        throw error;
      }
    }
  }
}

export function write(path, text) {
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

/** Opens a new project with the given files, until the test ends. */
export async function startCodeServer(t, files, { trusted }) {
  const scratch = mkdtempSync(join(tmpdir(), "mcplint-vscode-"));
  const [project, home, data, extensions] = ["project", "home", "data", "extensions"].map((name) => join(scratch, name));
  for (const [path, text] of Object.entries(files)) {
    write(join(project, path), text.replaceAll("@PROJECT@", project));
  }
  write(join(data, "User/settings.json"), JSON.stringify(settings));
  cpSync("test/driver", join(extensions, "driver"), { recursive: true });

  const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}" };
  const folders = ["--user-data-dir", data, "--extensions-dir", extensions];
  const packed = `mcplint-${process.platform}-${process.arch}.vsix`;
  execFileSync("code-server", [...folders, "--install-extension", packed], { env });
  const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  const server = spawn("code-server", [...folders, ...flags, ...(trusted ? ["--disable-workspace-trust"] : [])], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const kill = () => process.kill(-Number(server.pid), "SIGKILL");
  // Its process group is its own, so an interrupted run would leave it behind.
  process.once("SIGINT", kill).once("SIGTERM", kill);
  t.after(async () => {
    process.off("SIGINT", kill).off("SIGTERM", kill);
    kill();
    await ended;
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  });
  const address = await listeningAddress(server.stdout);
  server.stdout.resume();

  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1100, height: 520 }, colorScheme: "light" });
  page.setDefaultTimeout(deadline);
  await page.goto(`http://${address}/?folder=${project}`);
  const socketPath = join(home, "driver.sock");
  await eventually(() => existsSync(socketPath) || Promise.reject(new Error("the driver did not start")));

  /** Runs a function in the extension host. It sees only `{ vscode, created }` and its arguments. */
  async function inVSCode(work, ...args) {
    const sent = request({ socketPath, method: "POST", agent: false, timeout: deadline });
    sent.on("timeout", () => sent.destroy(new Error(`VS Code did not finish ${work}`)));
    sent.end(`(${work})(scope, ...${JSON.stringify(args)})`);
    const { value, error } = await json((await once(sent, "response"))[0]);
    return error ? Promise.reject(new Error(error)) : value;
  }

  return { project, page, inVSCode };
}
