// Starts and stops the language server, and reports its state.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient, ShowMessageRequest, State } from "vscode-languageclient/node";
import manifest from "../package.json";
import { PatchMenu } from "./patchMenu";
import type { Finding, Status } from "./protocol";

const documentSelector = manifest.activationEvents.map((event) => ({
  scheme: "file",
  language: event.replace("onLanguage:", ""),
}));

function pathSetting(name: string): string {
  const value = vscode.workspace.getConfiguration("cognate").get(name, "");
  return value.replace(/^~(?=\/)/, homedir);
}

async function explainInstallation(program: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `Cognate: cannot run "${program}". Build it with "pixi run build" in Cognate's repository, ` +
      "then put build/bin on PATH or set cognate.path.",
    "Open Settings",
  );
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "cognate.path");
}

export class Server {
  private client?: LanguageClient;
  private turn = Promise.resolve();
  private readonly statusChanged = new vscode.EventEmitter<Status>();
  readonly onStatus = this.statusChanged.event;

  constructor(private readonly outputChannel: vscode.LogOutputChannel) {}

  // Restarts take turns, so that two quick changes of a setting leave one server.
  restart(): Promise<void> {
    this.turn = this.turn
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: Error) => this.fail(error.message));
    return this.turn;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) await client.dispose();
  }

  async findings(document: vscode.TextDocument): Promise<Finding[]> {
    if (!this.client?.isRunning() || !vscode.languages.match(documentSelector, document)) return [];
    const textDocument = this.client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    // The document may close before the answer comes.
    return this.client.sendRequest<Finding[]>("cognate/findings", { textDocument }).catch(() => []);
  }

  private fail(message: string): void {
    this.statusChanged.fire({ state: "error", files: 0, message });
  }

  private async start(): Promise<void> {
    const command = pathSetting("path") || "cognate";
    // A relative path must not run a program from a workspace that is not trusted.
    const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
    const options = { cwd: folder?.uri.fsPath ?? homedir() };
    try {
      await promisify(execFile)(command, ["--version"], options);
    } catch {
      void explainInstallation(command);
      return this.fail(`Cannot run ${command}`);
    }

    const socket = pathSetting("socket");
    const menu = new PatchMenu();
    const client = new LanguageClient(
      "cognate",
      "Cognate",
      { command, args: socket ? ["serve", `--connect=${socket}`] : ["serve"], options },
      {
        documentSelector,
        outputChannel: this.outputChannel,
        initializationOptions: () => vscode.workspace.getConfiguration("cognate"),
        synchronize: { configurationSection: "cognate" },
        middleware: {
          executeCommand: (name, args, next): unknown => {
            // Even the user's own test command would run the workspace's code.
            if (name === "cognate.testFixes" && !vscode.workspace.isTrusted) {
              return vscode.window.showWarningMessage(
                "Cognate: trust this workspace to run its tests.",
              );
            }
            if (name === "cognate.suggestFix") menu.expect();
            return next(name, args);
          },
        },
      },
    );
    client.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { cognateStatus: true, cognateLateMenus: true };
      },
      initialize: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
    client.onNotification("cognate/statusChanged", (status: Status) =>
      this.statusChanged.fire(status),
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped && this.client === client) this.fail("The server stopped");
    });
    this.client = client;
    await client.start();
    // The server's only question is which patch to apply.
    client.onRequest(ShowMessageRequest.type, (question) => menu.show(question));
    this.statusChanged.fire(await client.sendRequest<Status>("cognate/status"));
  }
}
