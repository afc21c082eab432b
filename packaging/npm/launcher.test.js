import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const here = `${process.platform}-${process.arch}`;
const scratch = mkdtempSync(join(tmpdir(), "mcplint launcher "));
process.on("exit", () => {
  rmSync(scratch, { recursive: true });
});

/**
 * Lays the launcher out as npm would, with a shell script for its binary, and returns its path.
 * @param {{script?: string, platform?: string, mode?: number}} options
 */
function install({ script, platform = here, mode = 0o755 }) {
  const folder = join(mkdtempSync(join(scratch, "project")), "node_modules/@test/mcplint");
  const optionalDependencies = { [`@test/mcplint-${platform}`]: "1.0.0" };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "@test/mcplint", version: "1.0.0", type: "module", optionalDependencies }));
  copyFileSync(new URL("launcher.js", import.meta.url), join(folder, "launcher.js"));
  if (script) {
    mkdirSync(`${folder}-${platform}`);
    writeFileSync(`${folder}-${platform}/mcplint`, `#!/bin/sh\n${script}\n`, { mode });
  }
  return join(folder, "launcher.js");
}

/**
 * Signals the launcher once the script has printed something, and returns the launcher's status and signal.
 * @param {string} script
 * @param {NodeJS.Signals} signal
 */
async function interrupt(script, signal) {
  const launcher = spawn(process.execPath, [install({ script })]);
  await once(launcher.stdout, "data");
  launcher.kill(signal);
  await once(launcher, "exit");
  return [launcher.exitCode, launcher.signalCode];
}

await test("passes on arguments, the three streams and the status", () => {
  const launcher = install({ script: `printf '[%s]' "$@"; cat; echo problem >&2; exit 7` });
  const { stdout, stderr, status } = spawnSync(process.execPath, [launcher, "--help", "a b", "", "$HOME*"], { input: "café", encoding: "utf8" });
  assert.deepEqual({ stdout, stderr, status }, { stdout: "[--help][a b][][$HOME*]café", stderr: "problem\n", status: 7 });
});

for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  await test(`lets the binary clean up after ${signal}`, async () => {
    const script = `trap 'kill $!; exit 5' ${signal.slice(3)}; sleep 30 & echo ready; wait`;
    assert.deepEqual(await interrupt(script, signal), [5, null]);
  });
  await test(`dies of ${signal} if the binary does`, async () => {
    assert.deepEqual(await interrupt("echo ready; exec sleep 30", signal), [null, signal]);
  });
}

await test("ends quietly, with a shell's status, if the binary dies of a closed pipe", () => {
  const { stderr, status } = spawnSync(process.execPath, [install({ script: "kill -PIPE $$" })], { encoding: "utf8" });
  assert.deepEqual({ stderr, status }, { stderr: "", status: 141 });
});

for (const { options, reason } of [
  { options: { platform: "aix-ppc64" }, reason: `has no binary for ${here}, only for aix-ppc64` },
  { options: {}, reason: `@test/mcplint-${here}@1.0.0, which is not installed` },
  { options: { script: "exit 0", mode: 0o644 }, reason: "EACCES" },
]) {
  await test(`exits with 2 and says "${reason}"`, () => {
    const { stderr, status } = spawnSync(process.execPath, [install(options)], { encoding: "utf8" });
    assert.equal(status, 2);
    assert.match(stderr, /^mcplint: .*\n$/);
    assert.ok(stderr.includes(reason), stderr);
  });
}
