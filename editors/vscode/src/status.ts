// The status bar item.
import * as vscode from "vscode";
import type { Status } from "./protocol";

export function createStatusItem(onStatus: vscode.Event<Status>): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("cognate.status", vscode.StatusBarAlignment.Right);
  item.name = "Cognate";
  const listener = onStatus(({ state, files, message }) => {
    const [icon, tooltip, command] = {
      indexing: ["sync~spin", "Indexing the workspace", "cognate.twins.focus"],
      ready: ["copy", `${files} files indexed`, "cognate.twins.focus"],
      error: ["error", `${message}. Click to restart.`, "cognate.restart"],
    }[state];
    item.text = `$(${icon}) Cognate`;
    item.tooltip = tooltip;
    item.command = command;
    item.show();
  });
  return vscode.Disposable.from(item, listener);
}
