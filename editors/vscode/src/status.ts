// The status bar item, and the state that the Twins view explains when it is empty.
import * as vscode from "vscode";
import { type Status, toRange } from "./protocol";

function commandFor({ state, location }: Status): vscode.Command {
  // A restart would mend nothing, and lose the last good index.
  if (location) {
    const { start } = location.range;
    const selection = toRange({ start, end: start });
    return {
      title: "go to the mistake",
      command: "vscode.open",
      arguments: [vscode.Uri.parse(location.uri), { selection }],
    };
  }
  if (state === "ready" || state === "indexing")
    return { title: "show the twins", command: "cognate.twins.focus" };
  return { title: "restart", command: "cognate.restart" };
}

export function createStatusItem(onStatus: vscode.Event<Status>): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("cognate.status", vscode.StatusBarAlignment.Right);
  item.name = "Cognate";
  const listener = onStatus((status) => {
    const { state, files, message } = status;
    const [icon, tooltip] = {
      starting: ["sync~spin", "Starting"],
      indexing: ["sync~spin", "Indexing the workspace"],
      ready: ["copy", `${files} files indexed`],
      error: ["error", message],
      stopped: ["error", message],
    }[state];
    const command = commandFor(status);
    item.text = `$(${icon}) Cognate`;
    item.tooltip = `${tooltip}. Click to ${command.title}.`;
    item.command = command;
    item.show();
    void vscode.commands.executeCommand("setContext", "cognate.state", state);
  });
  return vscode.Disposable.from(item, listener);
}
