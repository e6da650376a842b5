import * as vscode from "vscode";
import { compare, excerpts, excerptScheme, numberExcerpts } from "./compare";
import { showCoverage } from "./coverage";
import { Server } from "./server";
import { createStatusItem } from "./status";
import { type Row, TwinsView } from "./twinsView";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("Cognate", { log: true });
  const server = (running = new Server(output));
  const view = new TwinsView(server);
  context.subscriptions.push(
    output,
    createStatusItem(server.onStatus),
    vscode.window.registerTreeDataProvider("cognate.twins", view),
    vscode.workspace.registerTextDocumentContentProvider(excerptScheme, excerpts),
    vscode.commands.registerCommand("cognate.compare", (row?: Row) => compare(server, row)),
    vscode.commands.registerCommand("cognate.coverage", () => showCoverage(server)),
    vscode.window.onDidChangeVisibleTextEditors(numberExcerpts),
    vscode.commands.registerCommand("cognate.restart", () => server.restart()),
    server.onStatus(() => view.refresh()),
    vscode.window.onDidChangeActiveTextEditor(() => view.refresh()),
    vscode.languages.onDidChangeDiagnostics(() => view.refresh()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (
        ["cognate.path", "cognate.socket", "cognate.model"].some((name) =>
          change.affectsConfiguration(name),
        )
      ) {
        await server.restart();
      } else if (change.affectsConfiguration("cognate")) {
        await server.sendSettings();
      }
    }),
  );
  await vscode.commands.executeCommand("setContext", "cognate.active", true);
  // Commands wait for activation, and Restart must not wait for a program that hangs.
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
