import * as vscode from "vscode";

import { Reports, runTests } from "./run";
import type { Server } from "./server";

export function registerCommands(server: Server, output: vscode.OutputChannel): vscode.Disposable[] {
  const reports = new Reports(server);
  const commands: Record<string, (...args: string[]) => unknown> = {
    restart: () => server.restart(),
    showOutput() {
      output.show(true);
    },
    save: (...files) => save(files),
    fixAllInWorkspace: async () => save((await server.execute("mcplint.fixWorkspace")) as string[]),
    openConfiguration: () => server.execute("mcplint.openConfig"),
    explainLoaded: () => reports.show(["explain", "loaded"]),
    async explainCall() {
      const call = await vscode.window.showInputBox({
        prompt: "A tool and its input",
        placeHolder: "Bash git push origin main",
      });
      const [, tool, input] = /^\s*(\S+)\s*(.*)$/.exec(call ?? "") ?? [];
      return tool && reports.show(["explain", "call"], tool, input ?? "");
    },
    doctor: () => reports.show(["doctor"]),
    async review() {
      const base = await vscode.window.showInputBox({ prompt: "The git revision, or the folder, to compare with", value: "HEAD" });
      return base && reports.show(["review"], base);
    },
    test: () => runTests(server),
  };
  return [
    vscode.workspace.registerTextDocumentContentProvider(Reports.scheme, reports),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`mcplint.${name}`, run)),
  ];
}

async function save(files: string[]): Promise<void> {
  for (const file of files) {
    await (await vscode.workspace.openTextDocument(vscode.Uri.parse(file))).save();
  }
}
