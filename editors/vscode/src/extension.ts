import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { takeOverJson } from "./json";
import { Server } from "./server";
import { showStatus } from "./status";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("mcplint", { log: true });
  const created = (server = new Server(context.extensionPath, output));
  context.subscriptions.push(
    output,
    ...registerCommands(created, output),
    showStatus(created),
    ...takeOverJson(created),
    vscode.workspace.onDidGrantWorkspaceTrust(() => created.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("mcplint") && created.restart()),
  );
  await created.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
