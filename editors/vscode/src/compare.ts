// Shows two functions side by side, without the rest of their files.
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import type { Server } from "./server";
import type { Row } from "./twinsView";

export const excerptScheme = "cognate";

// The file's path selects the highlighting, and the time makes each comparison read it afresh.
function excerptUri(file: vscode.Uri, { start, end }: Range): vscode.Uri {
  return file.with({ scheme: excerptScheme, query: [start.line, end.line, Date.now()].join("-") });
}

export const excerpts: vscode.TextDocumentContentProvider = {
  async provideTextDocumentContent(uri) {
    const [first = 0, last = 0] = uri.query.split("-").map(Number);
    const document = await vscode.workspace.openTextDocument(vscode.Uri.file(uri.path));
    return document.getText(new vscode.Range(first, 0, last + 1, 0));
  },
};

async function chooseAtCursor(server: Server): Promise<Row | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  const { line } = editor.selection.active;
  const choices = (await server.findings(editor.document))
    .filter(({ code }) => code !== "drift")
    .filter(({ extent }) => extent.start.line <= line && line <= extent.end.line)
    .flatMap((finding) =>
      finding.others.map((place) => ({
        label: place.label,
        description: place.name,
        row: { uri: editor.document.uri, finding, place },
      })),
    );
  if (choices.length === 0) {
    void vscode.window.showInformationMessage(
      "Cognate: no twin or copy of the code at the cursor.",
    );
  }
  if (choices.length < 2) return choices[0]?.row;
  return (await vscode.window.showQuickPick(choices, { title: "Compare with" }))?.row;
}

export async function compare(server: Server, clicked?: Row): Promise<void> {
  const row = clicked ?? (await chooseAtCursor(server));
  if (!row?.place) return;
  await vscode.commands.executeCommand(
    "vscode.diff",
    excerptUri(row.uri, row.finding.extent),
    excerptUri(vscode.Uri.parse(row.place.location.uri), row.place.extent),
    `${row.finding.name} ↔ ${row.place.label}`,
    { preview: false },
  );
}
