// The menu of patches. It takes the keyboard, so it opens by itself only as the prompt answer to a
// user who is still there. Otherwise an Enter meant for something else would apply a patch.
import * as vscode from "vscode";
import type { MessageActionItem } from "vscode-languageclient";
import { type Patch, type Question, toRange } from "./protocol";

// A menu would take `$(name)` for an icon.
function plainLabel(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

function whereabouts(): string {
  const editor = vscode.window.activeTextEditor;
  return JSON.stringify([editor?.document.uri.toString(), editor?.selection.active]);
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
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.toString() === vscode.Uri.parse(replaced.uri).toString()) {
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
      detail: action.cognatePatch?.check,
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
