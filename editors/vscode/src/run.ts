// Runs the command line in the project of the file in sight.
import { execFile } from "node:child_process";
import * as vscode from "vscode";

import { flagsFor } from "./launch";
import type { Server } from "./server";

/** Shows what a command prints, in a read-only tab. */
export class Reports implements vscode.TextDocumentContentProvider {
  static readonly scheme = "mcplint";
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  provideTextDocumentContent(address: vscode.Uri): string | undefined {
    return this.texts.get(address.path);
  }

  async show(command: string[], ...args: string[]): Promise<void> {
    const { program, folder } = await this.server.status();
    const address = vscode.Uri.from({ scheme: Reports.scheme, path: ["mcplint", ...command].join(" ") });
    const text = await new Promise<string>((resolve) => {
      const words = [...command, ...flagsFor(command[0]), "--", ...args];
      // Findings give a status other than 0, and a failure says why on standard error.
      execFile(program, words, { cwd: folder || undefined, maxBuffer: Infinity }, (error, out, err) => {
        resolve(out + err || (error?.message ?? ""));
      });
    });
    this.texts.set(address.path, text);
    this.changed.fire(address);
    await vscode.window.showTextDocument(address, { preview: false });
  }
}

/** Runs the workspace's hooks, in a terminal, where mcplint lists them and asks for consent. */
export async function runTests(server: Server): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("mcplint test runs the hooks of the workspace, so it needs a trusted one.");
  }
  const { program, folder } = await server.status();
  const execution = new vscode.ProcessExecution(program, ["test", ...flagsFor("test")], { cwd: folder });
  const task = new vscode.Task({ type: "process" }, vscode.TaskScope.Workspace, "test", "mcplint", execution, []);
  task.presentationOptions = { focus: true, clear: true, echo: false, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}
