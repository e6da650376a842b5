// The menu of patches. It takes the keyboard, so it opens by itself only as the prompt answer to a
// user who is still there. Otherwise an Enter meant for something else would apply a patch.
import * as vscode from "vscode";
import type { Location, MessageActionItem } from "vscode-languageclient";
import { type Patch, type Question, toRange } from "./protocol";

// A menu would take `$(name)` for an icon.
function plainLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

function whereabouts(): string {
  const editor = vscode.window.activeTextEditor;
  return JSON.stringify([editor?.document.uri.toString(), editor?.selection.active]);
}

function editorOf({ uri }: Location): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document.uri.toString() === vscode.Uri.parse(uri).toString() ? editor : undefined;
}

// In a small window the menu hides the preview, so what goes is named here too.
function detailOf({ check, replaced }: Patch): string {
  const removed = editorOf(replaced)?.document.getText(toRange(replaced.range)).trim();
  return removed ? `${check}; replaces ${removed}` : check;
}

// Strikes out what the patch takes away, and shows what it puts there. The text stays as it is.
function preview({ replaced, replacement }: Patch): vscode.Disposable {
  const decoration = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("diffEditor.removedTextBackground"),
    textDecoration: "line-through",
    after: {
      contentText: replacement.replace(/\s*\n/g, " ⏎ ").replace(/\s/g, "\u00a0"),
      backgroundColor: new vscode.ThemeColor("diffEditor.insertedTextBackground"),
    },
  });
  const editor = editorOf(replaced);
  if (editor) {
    editor.setDecorations(decoration, [toRange(replaced.range)]);
    // The menu covers the top of the window.
    void vscode.commands.executeCommand("revealLine", {
      lineNumber: replaced.range.end.line + 1,
      at: "bottom",
    });
  }
  return decoration;
}

export class PatchMenu {
  private askedAt?: string;

  expect(): void {
    this.askedAt = whereabouts();
  }

  async show({ message, actions = [], cognateLate }: Question): Promise<MessageActionItem | null> {
    const waits = cognateLate === true || this.askedAt !== whereabouts();
    if (waits && !(await vscode.window.showInformationMessage(message, "Show Patches")))
      return null;
    const file = actions[0]?.cognatePatch?.replaced.uri;
    if (waits && file) await vscode.window.showTextDocument(vscode.Uri.parse(file));
    // A notification is too small for ten.
    const items = actions.map((action) => ({
      label: plainLabel(action.cognatePatch?.change ?? action.title),
      detail: action.cognatePatch && plainLabel(detailOf(action.cognatePatch)),
      action,
    }));
    let shown: vscode.Disposable | undefined;
    const chosen = await vscode.window.showQuickPick(items, {
      title: message,
      onDidSelectItem: ({ action: { cognatePatch } }: (typeof items)[number]) => {
        shown?.dispose();
        shown = cognatePatch && preview(cognatePatch);
      },
    });
    shown?.dispose();
    return chosen?.action ?? null;
  }
}
