import * as vscode from "vscode";

import type { Health, Server } from "./server";

const labels: Record<Exclude<Health, "running">, string> = {
  starting: "$(loading~spin) mcplint",
  off: "$(circle-slash) mcplint: off",
  failed: "$(error) mcplint: not running",
};

/** Shows whether the server runs, and which release of Claude Code it judges the file in sight for. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "mcplint";
  item.command = "mcplint.showOutput";

  async function update(): Promise<void> {
    const status = server.health === "running" ? await server.status().catch(() => undefined) : undefined;
    const { health } = server;
    item.backgroundColor = health === "failed" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    if (health !== "running") {
      item.text = labels[health];
      item.tooltip = "Show the log of mcplint";
      item.show();
    } else if (status?.hasFiles) {
      item.text = `$(check) mcplint: ${status.release}`;
      item.tooltip = `mcplint ${status.version} judges for Claude Code ${status.release}`;
      item.show();
    } else {
      item.hide();
    }
  }

  // A run over a whole workspace reports on thousands of files at once.
  let due: NodeJS.Immediate | undefined;
  function updateSoon(): void {
    clearImmediate(due);
    due = setImmediate(() => void update());
  }
  return vscode.Disposable.from(
    item,
    server.onDidChange(updateSoon),
    vscode.window.onDidChangeActiveTextEditor(updateSoon),
  );
}
