// Builds mcplint-TARGET.vsix with the server inside. Usage: npm run package [-- TARGET]
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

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
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  format: "cjs",
  external: ["vscode"],
  // The other build of the JSON service loads its parts in a way that no bundler can follow.
  mainFields: ["module", "main"],
});
copyFileSync("../../LICENSE", "LICENSE");
// NOTICES has the licences of the libraries in the server, and then those of the packages in the bundle.
execFileSync("bash", ["packaging/extras.sh", "editors/vscode/dist/extras"], { cwd: "../..", stdio: "inherit" });
copyFileSync("dist/extras/NOTICES", "dist/NOTICES");
const bundled = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
for (const folder of new Set(bundled)) {
  const read = (/** @type {string} */ name) => readFileSync(`${folder}/${name}`, "utf8");
  const licences = readdirSync(folder).filter((name) => /licen[sc]e|notice/i.test(name));
  const text = licences.length > 0 ? licences.map(read).join("\n") : /"license": .*/.exec(read("package.json"))?.[0];
  appendFileSync("dist/NOTICES", `\n======== ${folder.replace(/.*node_modules\//, "")} ========\n\n${text ?? ""}\n`);
}
// The pages that the changelog links to are not in the package.
const changelog = readFileSync("../../CHANGELOG.md", "utf8");
writeFileSync("dist/CHANGELOG.md", changelog.replace(/\[([^\]]+)\]\(docs[^)]+\)/g, "$1"));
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
