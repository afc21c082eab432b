// Builds mcplint-TARGET.vsix with the server inside. Usage: npm run package [-- TARGET]
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const goSystems = new Map([["linux", "linux"], ["alpine", "linux"], ["darwin", "darwin"], ["win32", "windows"]]);
const goProcessors = new Map([["x64", "amd64"], ["arm64", "arm64"]]);

const target = process.argv[2] ?? `${process.platform}-${process.arch}`;
const [system = "", processor = ""] = target.split("-");
const GOOS = goSystems.get(system);
const GOARCH = goProcessors.get(processor);
if (!GOOS || !GOARCH) {
  console.error(`${target} is not {${[...goSystems.keys()].join()}}-{${[...goProcessors.keys()].join()}}`);
  process.exit(2);
}

rmSync("bin", { recursive: true, force: true });
execFileSync("go", ["build", "-trimpath", "-ldflags=-s -w", "-o", "bin/", "../../cmd/mcplint"], {
  env: { ...process.env, GOOS, GOARCH, CGO_ENABLED: "0" },
  stdio: "inherit",
});
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  format: "cjs",
  external: ["vscode"],
  // The other build of the JSON service loads its parts in a way that no bundler can follow.
  mainFields: ["module", "main"],
});
copyFileSync("../../LICENSE", "LICENSE");
copyFileSync("../../CHANGELOG.md", "dist/CHANGELOG.md");
// The Extensions view drops every picture that is not on the web, be it relative, file:, data: or inline SVG.
// So there the screenshot is drawn in text.
const drawing = `~~~
{
  "cleanupPeriodDays": "30",
                       ^^^^
  ╭─────────────────────────────────────╮
  │ cleanupPeriodDays must be a number  │
  │ Claude Code drops this whole file:  │
  │ 1 deny rule is off                  │
  │ Quick Fix: Write 30                 │
  ╰─────────────────────────────────────╯
  "permissions": {"deny": ["Read(.env)"]}
}
~~~`;
writeFileSync("dist/README.md", readFileSync("README.md", "utf8").replace(/^!\[.*/m, drawing));
await createVSIX({
  target,
  packagePath: `mcplint-${target}.vsix`,
  readmePath: "dist/README.md",
  changelogPath: "dist/CHANGELOG.md",
  rewriteRelativeLinks: false,
  dependencies: false,
  allowMissingRepository: true,
});
