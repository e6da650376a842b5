// Shows two functions side by side, without the rest of their files.
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { sayThereIsNoServer, type Server } from "./server";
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

const lineNumber = vscode.window.createTextEditorDecorationType({
  before: { color: new vscode.ThemeColor("editorLineNumber.foreground"), margin: "0 2ch 0 0" },
});

// An editor can only count from 1, so an excerpt has its file's numbers drawn before its lines.
export function numberExcerpts(editors: readonly vscode.TextEditor[]): void {
  for (const editor of editors.filter(({ document }) => document.uri.scheme === excerptScheme)) {
    const [first = 0, last = 0] = editor.document.uri.query.split("-").map(Number);
    editor.options = { lineNumbers: vscode.TextEditorLineNumbersStyle.Off };
    const numbers = Array.from({ length: last - first + 1 }, (_, line) => ({
      range: new vscode.Range(line, 0, line, 0),
      renderOptions: {
        before: { contentText: `${first + line + 1}`.padStart(`${last + 1}`.length, "\u00a0") },
      },
    }));
    editor.setDecorations(lineNumber, numbers);
  }
}

async function chooseAtCursor(server: Server): Promise<Row | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  const { line } = editor.selection.active;
  const findings = await server.findings(editor.document);
  if (!findings) return void sayThereIsNoServer();
  // A function too short to be listed as a twin may still have drifted from one.
  const rows = findings
    .filter(({ extent }) => extent.start.line <= line && line <= extent.end.line)
    .flatMap((finding) =>
      finding.others.map((place) => ({ uri: editor.document.uri, finding, place })),
    );
  const distinct = new Map(
    rows.map((row) => [JSON.stringify([row.place.location.uri, row.place.extent]), row]),
  );
  const choices = [...distinct.values()].map((row) => ({
    label: row.place.label,
    description: row.place.name,
    row,
  }));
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
