// One run of the program, as a language client that can be ended whatever the program does.
import { type ChildProcess, spawn } from "node:child_process";
import type * as vscode from "vscode";
import {
  CloseAction,
  type ErrorHandler,
  LanguageClient,
  type LanguageClientOptions,
} from "vscode-languageclient/node";

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
}

export class Client extends LanguageClient {
  private ended = false;
  private readonly processes: ChildProcess[];

  constructor({ command, args, cwd }: Launch, options: LanguageClientOptions) {
    const processes: ChildProcess[] = [];
    const launch = (): Promise<ChildProcess> =>
      new Promise((resolve, reject) => {
        const child = spawn(command, args, { cwd });
        processes.push(child);
        child.on("spawn", () => resolve(child)).on("error", reject);
      });
    super("cognate", "Cognate", launch, { ...options, initializationFailedHandler: () => false });
    this.processes = processes;
    this.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { cognateStatus: true, cognateLateMenus: true };
      },
      initialize: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
  }

  // After a crash it starts again, but not after `end`.
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...failure) => usual.error(...failure),
      closed: () => (this.ended ? { action: CloseAction.DoNotRestart } : usual.closed()),
    };
  }

  // The status item says why there is no server; the library's own words go to the log.
  override error(message: string, data?: unknown, show?: boolean | "force"): void {
    super.error(message, data, this.isRunning() && !this.ended ? show : false);
  }

  async end(): Promise<void> {
    this.ended = true;
    // It waits two seconds at most.
    if (this.isRunning()) await this.dispose().catch(() => undefined);
    for (const child of this.processes) child.kill("SIGKILL");
  }

  async ask<Item>(method: string, document: vscode.TextDocument): Promise<Item[]> {
    const textDocument = this.code2ProtocolConverter.asTextDocumentIdentifier(document);
    // The document may close before the answer comes.
    return this.sendRequest<Item[]>(method, { textDocument }).catch(() => []);
  }
}
