import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

export interface Launch {
  command: string;
  args: string[];
  options: { cwd: string };
}

/** Reads the settings and returns a launch that is known to work. Throws with the reason if there is none. */
export async function prepareLaunch(extensionPath: string): Promise<Launch> {
  const launch = {
    command: chooseBinary(vscode.workspace.getConfiguration("mcplint").get("path", ""), extensionPath),
    args: ["lsp", ...flagsFor("lsp")],
    // Windows looks for a program in the working folder first, so that must not be the workspace.
    options: { cwd: extensionPath },
  };
  await checkLaunch(launch);
  return launch;
}

/** The flags that the settings give to a command. */
export function flagsFor(command: string | undefined): string[] {
  const settings = vscode.workspace.getConfiguration("mcplint");
  const release = settings.get<string>("claudeVersion");
  // doctor always reads the user's files, and review never.
  const user = settings.get<boolean>("user") && command !== "doctor" && command !== "review";
  return [...(release ? [`--claude-version=${release}`] : []), ...(user ? ["--user"] : [])];
}

/** VS Code withholds an untrusted workspace's own value of the setting: see restrictedConfigurations. */
function chooseBinary(chosen: string, extensionPath: string): string {
  if (!chosen) {
    return path.join(extensionPath, "bin", process.platform === "win32" ? "mcplint.exe" : "mcplint");
  }
  if (path.isAbsolute(chosen) || path.basename(chosen) === chosen) {
    return chosen;
  }
  const folder = vscode.workspace.workspaceFolders?.[0];
  if (!folder || !vscode.workspace.isTrusted) {
    throw new Error(`the relative path ${chosen} works only in a trusted workspace`);
  }
  return path.join(folder.uri.fsPath, chosen);
}

/** Runs the server with no input, because the language client would report only a lost connection. */
async function checkLaunch({ command, args, options }: Launch): Promise<void> {
  const run = promisify(execFile)(command, args, { ...options, timeout: 30_000 });
  run.child.stdin?.end();
  try {
    await run;
  } catch (cause) {
    const { code, stderr, message } = cause as NodeJS.ErrnoException & { stderr: string };
    throw new Error(code === "ENOENT" ? `${command} was not found` : stderr.trim() || message, { cause });
  }
}
