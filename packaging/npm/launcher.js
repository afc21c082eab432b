#!/usr/bin/env node
// The mcplint command of the npm package. It runs the binary of the optional dependency for this platform.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";

/** @typedef {{name: string, version: string, optionalDependencies: Record<string, string>}} Manifest */

const onWindows = process.platform === "win32";
/** @type {NodeJS.Signals[]} */
const passedOn = onWindows ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/**
 * Exits with the status that means "could not do its job".
 * @param {string} reason
 * @returns {never}
 */
function fail(reason) {
  console.error(`mcplint: ${reason}`);
  process.exit(2);
}

function findBinary() {
  /** @type {unknown} */
  const manifest = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
  const { name, version, optionalDependencies } = /** @type {Manifest} */ (manifest);
  const platform = `${process.platform}-${process.arch}`;
  const carrier = `${name}-${platform}`;
  if (!(carrier in optionalDependencies)) {
    const platforms = Object.keys(optionalDependencies).map((other) => other.slice(name.length + 1));
    fail(`${name} has no binary for ${platform}, only for ${platforms.join(", ")}; build mcplint from source with Go`);
  }
  try {
    return createRequire(import.meta.url).resolve(`${carrier}/${onWindows ? "mcplint.exe" : "mcplint"}`);
  } catch {
    fail(`the binary is in ${carrier}@${version}, which is not installed; install ${name} again with optional dependencies on`);
  }
}

const binary = findBinary();
for (const signal of passedOn) {
  // A Windows console signals the child itself, and kill() would end it before it has cleaned up.
  process.on(signal, () => onWindows || child.kill(signal));
}
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot run ${binary}: ${error.message}`));
child.on("exit", (status, signal) => {
  if (signal === null) {
    process.exit(status);
  }
  // A shell stops a script only if its command dies of the interrupt.
  if (passedOn.includes(signal)) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exitCode = 128 + constants.signals[signal];
});
