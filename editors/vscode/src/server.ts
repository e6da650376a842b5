// Starts and stops the language server, and reports its state.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  type Middleware,
  MessageType,
  ShowMessageNotification,
  type ShowMessageParams,
  ShowMessageRequest,
  State,
} from "vscode-languageclient/node";
import manifest from "../package.json";
import { Client } from "./client";
import { PatchMenu } from "./patchMenu";
import type { Coverage, Finding, Status } from "./protocol";
import { pathSetting, serverSettings, trustedFolder } from "./settings";
import { TestProgress } from "./testProgress";

const PATIENCE_MS = 20_000;

const documentSelector = manifest.activationEvents.map((event) => ({
  scheme: "file",
  language: event.replace("onLanguage:", ""),
}));

async function explainInstallation(problem: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `Cognate: ${problem}. Build it with "pixi run build" in Cognate's repository, ` +
      "then put build/bin on PATH or set cognate.path.",
    "Open Settings",
  );
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "cognate.path");
}

export async function sayThereIsNoServer(): Promise<void> {
  const choice = await vscode.window.showWarningMessage("Cognate is not running.", "Restart");
  if (choice) await vscode.commands.executeCommand("cognate.restart");
}

// A notification without a button is cut off after a few words.
async function showMessage(
  { type, message }: ShowMessageParams,
  log: vscode.OutputChannel,
): Promise<void> {
  log.appendLine(message);
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  const show = [showErrorMessage, showWarningMessage][type - 1] ?? showInformationMessage;
  if (await show(message, "Show Log")) log.show();
}

function unlessAborted(work: Promise<unknown>, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    signal.addEventListener("abort", () => reject(new Error("it does not answer")));
    signal.throwIfAborted();
  });
}

export class Server {
  private client?: Client;
  private turn = Promise.resolve();
  private starting = new AbortController();
  private readonly tests = new TestProgress();
  private readonly statusChanged = new vscode.EventEmitter<Status>();
  readonly onStatus = this.statusChanged.event;

  constructor(private readonly outputChannel: vscode.LogOutputChannel) {}

  // Restarts take turns, so that two quick changes of a setting leave one server. Each gives up on
  // the start before it, which may hang.
  restart(): Promise<void> {
    this.starting.abort();
    const { signal } = (this.starting = new AbortController());
    this.turn = this.turn.then(async () => {
      await this.stop();
      if (!signal.aborted) await this.start(signal);
    });
    return this.turn;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.tests.endAll();
    await client?.end();
  }

  async sendSettings(): Promise<void> {
    if (!this.client?.isRunning()) return;
    await this.client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { cognate: serverSettings() },
    });
  }

  // Nothing, unlike an empty list, means that the server was not there to be asked.
  findings(document: vscode.TextDocument): Promise<Finding[] | undefined> {
    return this.ask("cognate/findings", document);
  }

  coverage(document: vscode.TextDocument): Promise<Coverage[] | undefined> {
    return this.ask("cognate/coverage", document);
  }

  private async ask<Item>(
    method: string,
    document: vscode.TextDocument,
  ): Promise<Item[] | undefined> {
    if (!this.client?.isRunning()) return undefined;
    return vscode.languages.match(documentSelector, document)
      ? this.client.ask(method, document)
      : [];
  }

  private fail(message: string): void {
    this.tests.endAll();
    this.statusChanged.fire({ state: "stopped", files: 0, message });
  }

  private async start(superseded: AbortSignal): Promise<void> {
    this.statusChanged.fire({ state: "starting", files: 0, message: "" });
    const signal = AbortSignal.any([superseded, AbortSignal.timeout(PATIENCE_MS)]);
    const command = pathSetting("path") || "cognate";
    const cwd = trustedFolder() ?? homedir();
    let isInstalled = false;
    try {
      await promisify(execFile)(command, ["--version"], { cwd, signal, killSignal: "SIGKILL" });
      isInstalled = true;
      await unlessAborted(this.connect(command, cwd), signal);
    } catch {
      await this.stop();
      if (superseded.aborted) return;
      const how = signal.aborted
        ? "does not answer"
        : isInstalled
          ? "ended as it started"
          : "cannot be run";
      const problem = `"${command}" ${how}`;
      this.fail(problem);
      if (!isInstalled) return void explainInstallation(problem);
      void showMessage(
        { type: MessageType.Error, message: `Cognate: ${problem}.` },
        this.outputChannel,
      );
    }
  }

  private middleware(menu: PatchMenu): Middleware {
    return {
      workspace: { configuration: () => [serverSettings()] },
      handleWorkDoneProgress: (token, progress, next) =>
        this.tests.show(token, progress) || next(token, progress),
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
    };
  }

  private async connect(command: string, cwd: string): Promise<void> {
    const socket = pathSetting("socket");
    const menu = new PatchMenu();
    const client = (this.client = new Client(
      { command, args: socket ? ["serve", `--connect=${socket}`] : ["serve"], cwd },
      {
        documentSelector,
        outputChannel: this.outputChannel,
        initializationOptions: serverSettings,
        middleware: this.middleware(menu),
      },
    ));
    const report = (status: Status): void => {
      if (this.client === client) this.statusChanged.fire(status);
    };
    client.onNotification("cognate/statusChanged", report);
    client.onNotification(
      ShowMessageNotification.type,
      (message) => void showMessage(message, this.outputChannel),
    );
    // The server's only question is which patch to apply.
    client.onRequest(ShowMessageRequest.type, (question) => menu.show(question));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped && this.client === client) this.fail("The server stopped");
    });
    await client.start();
    report(await client.sendRequest<Status>("cognate/status"));
  }
}
