// The menu of patches. It takes the keyboard, so it opens by itself only as the prompt answer to a
// user who is still there. Otherwise an Enter meant for something else would apply a patch.
import * as vscode from "vscode";
import type { MessageActionItem } from "vscode-languageclient";
import type { Question } from "./protocol";

function whereabouts(): string {
  const editor = vscode.window.activeTextEditor;
  return JSON.stringify([editor?.document.uri.toString(), editor?.selection.active]);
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
    // A notification is too small for ten.
    const items = actions.map((action) => ({
      label: action.title.replaceAll("$(", "\\$("),
      action,
    }));
    return (await vscode.window.showQuickPick(items, { title: message }))?.action ?? null;
  }
}
