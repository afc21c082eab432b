import * as vscode from "vscode";
import { ExecuteCommandRequest, type InitializeParams, LanguageClient, State } from "vscode-languageclient/node";

import { prepareLaunch } from "./launch";

/** What the server says about itself and one file. */
export interface Status {
  version: string;
  program: string;
  release: string;
  folder: string;
  hasFiles: boolean;
  checksJson: boolean;
}

export type Health = "starting" | "running" | "off" | "failed";

// Claude's files go by path, because VS Code gives them many languages. The server tells which of all these matter.
const patterns = ["*.{json,jsonc,toml,md}", ".claude/**", ".mcplint.yaml", ".gitignore", ".github/workflows/*"];
const scriptLanguages = ["shellscript", "python", "javascript", "typescript"];
const documentSelector = [
  ...patterns.map((pattern) => ({ scheme: "file", pattern: `**/${pattern}` })),
  ...scriptLanguages.map((language) => ({ scheme: "file", language })),
];

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    // The menu of quick fixes leaves disabled ones out, and with them the reason why a fix is declined.
    delete params.capabilities.textDocument?.codeAction?.disabledSupport;
  }
}

/** Runs `mcplint lsp` as the settings say. */
export class Server {
  health: Health = "starting";
  private client: LanguageClient | undefined;
  /** Starts and stops run one after another, so that no process is left behind. */
  private last = Promise.resolve();
  /** The file that was last in sight. A report, a rule's page or the log has no project of its own. */
  private lastFile: vscode.Uri | undefined;
  private readonly changed = new vscode.EventEmitter<vscode.Uri | undefined>();
  /** Fires with a file that has been linted, or without one when the health changes. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly extensionPath: string,
    private readonly output: vscode.LogOutputChannel,
  ) {}

  restart(): Promise<void> {
    return (this.last = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.last = this.last.then(async () => {
      const stopping = this.client;
      this.client = undefined;
      // A server that has crashed cannot be stopped, which must not prevent the next start.
      await stopping?.dispose().catch(() => undefined);
    }));
  }

  /** Runs one of the server's commands on a file, by default the one in sight. */
  async execute(command: string, file = this.fileInSight()): Promise<unknown> {
    await this.last;
    if (!this.client?.isRunning()) {
      throw new Error(this.health === "off" ? "mcplint is turned off by mcplint.enable." : "mcplint is not running.");
    }
    return this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: file ? [file.toString()] : [] });
  }

  async status(file?: vscode.Uri): Promise<Status> {
    return (await this.execute("mcplint.status", file)) as Status;
  }

  private fileInSight(): vscode.Uri | undefined {
    const active = vscode.window.activeTextEditor?.document.uri;
    return (this.lastFile = active?.scheme === "file" ? active : this.lastFile);
  }

  private async start(): Promise<void> {
    if (!vscode.workspace.getConfiguration("mcplint").get<boolean>("enable")) {
      this.setHealth("off");
      return;
    }
    this.setHealth("starting");
    try {
      const client = (this.client = new Client("mcplint", await prepareLaunch(this.extensionPath), {
        documentSelector,
        outputChannel: this.output,
        initializationOptions: { commands: ["mcplint.save", "editor.action.triggerSuggest"] },
        middleware: {
          handleDiagnostics: (file, diagnostics, next) => {
            next(file, diagnostics);
            this.changed.fire(file);
          },
        },
      }));
      client.onDidChangeState(({ newState }) => {
        if (client === this.client) {
          this.setHealth(newState === State.Running ? "running" : newState === State.Starting ? "starting" : "failed");
        }
      });
      await client.start();
    } catch (error) {
      this.setHealth("failed");
      void this.reportFailure(`mcplint cannot start: ${error instanceof Error ? error.message : String(error)}`);
    }
  }

  private setHealth(health: Health): void {
    this.health = health;
    this.changed.fire(undefined);
  }

  private async reportFailure(message: string): Promise<void> {
    this.output.error(message);
    if (await vscode.window.showErrorMessage(message, "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "mcplint");
    }
  }
}
