import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { prepareLaunch } from "./launch";

// By path, because VS Code gives these files many languages. The server tells which are Claude's.
const documentSelector = ["**/*.{json,md}", "**/.claude/**", "**/.mcplint.yaml", "**/.gitignore"].map((pattern) => ({
  scheme: "file",
  pattern,
}));

let client: LanguageClient | undefined;
/** Restarts run one after another, so that no server is left behind. */
let lastRestart = Promise.resolve();

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("mcplint", { log: true });
  const restart = () => (lastRestart = lastRestart.then(stop).then(() => start(context.extensionPath, output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("mcplint.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("mcplint") && restart()),
  );
  await restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}

async function start(extensionPath: string, outputChannel: vscode.LogOutputChannel): Promise<void> {
  try {
    client = new LanguageClient("mcplint", await prepareLaunch(extensionPath), { documentSelector, outputChannel });
    await client.start();
  } catch (error) {
    const message = `mcplint cannot start: ${error instanceof Error ? error.message : String(error)}`;
    outputChannel.error(message);
    void offerSettings(message);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has crashed cannot be stopped, which must not prevent the next start.
  await stopping?.dispose().catch(() => undefined);
}

async function offerSettings(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "mcplint");
  }
}
