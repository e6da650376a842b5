// Lists what the active file's ports lack, and goes to the definition that the user picks.
import * as vscode from "vscode";
import { toRange } from "./protocol";
import { type Server, sayThereIsNoServer } from "./server";

export async function showCoverage(server: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  const ports = await server.coverage(document);
  if (!ports) return sayThereIsNoServer();
  const title = ports
    .map(({ language, ported, total }) => `${language} has ${ported} of ${total}`)
    .join(", ");
  const items = ports.flatMap(({ language, missing }) =>
    missing.map(({ name, range }) => ({
      label: name,
      description: `no twin in ${language}`,
      range,
    })),
  );
  if (items.length === 0) {
    void vscode.window.showInformationMessage(`Cognate: ${title || "this file has no port"}.`);
    return;
  }
  const chosen = await vscode.window.showQuickPick(items, { title, matchOnDescription: true });
  if (chosen) await vscode.window.showTextDocument(document, { selection: toRange(chosen.range) });
}
