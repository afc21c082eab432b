// Turns the binaries that GoReleaser left in dist/release into npm tarballs in dist/npm: one for each
// platform, and the launcher that depends on them all. Usage: node packaging/npm/pack.js @SCOPE
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{type: string, path: string, goos: string, goarch: string}} Artifact */

/** Node's words for Go's systems and processors, where they differ. */
const nodeNames = new Map([["windows", "win32"], ["amd64", "x64"]]);
const output = "dist/npm";

/**
 * @param {string} name
 * @returns {unknown}
 */
function readRelease(name) {
  return JSON.parse(readFileSync(join("dist/release", name), "utf8"));
}

/**
 * @param {{name: string} & Record<string, unknown>} manifest
 * @param {string} file
 */
function pack(manifest, file) {
  const folder = join(output, "package");
  mkdirSync(folder, { recursive: true });
  for (const path of [file, "LICENSE", "dist/extras/NOTICES"]) {
    copyFileSync(path, join(folder, basename(path)));
  }
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version, license: "MIT" }, null, 2) + "\n");
  execFileSync("npm", ["pack", "--offline", "--loglevel=error", "--pack-destination=.."], { cwd: folder, stdio: "inherit" });
  rmSync(folder, { recursive: true });
}

const [scope = "", ...surplus] = process.argv.slice(2);
if (!/^@[a-z0-9][a-z0-9._-]*$/.test(scope) || surplus.length > 0) {
  console.error("usage: node packaging/npm/pack.js @SCOPE, where SCOPE is an npm scope that you own");
  process.exit(2);
}
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const { version } = /** @type {{version: string}} */ (readRelease("metadata.json"));
const binaries = /** @type {Artifact[]} */ (readRelease("artifacts.json")).filter(({ type }) => type === "Binary");
rmSync(output, { recursive: true, force: true });

/** @type {Record<string, string>} */
const optionalDependencies = {};
for (const { path, goos, goarch } of binaries) {
  const os = nodeNames.get(goos) ?? goos;
  const cpu = nodeNames.get(goarch) ?? goarch;
  const name = `${scope}/mcplint-${os}-${cpu}`;
  // preferUnplugged keeps Yarn from leaving the binary inside a zip file.
  pack({ name, description: `The mcplint binary for ${os} on ${cpu}`, os: [os], cpu: [cpu], preferUnplugged: true }, path);
  optionalDependencies[name] = version;
}
pack(
  {
    name: `${scope}/mcplint`,
    description: "Linter and language server for the configuration of Claude Code and Claude Desktop",
    type: "module",
    bin: { mcplint: "launcher.js" },
    engines: { node: ">=18" },
    optionalDependencies,
  },
  "packaging/npm/launcher.js",
);
