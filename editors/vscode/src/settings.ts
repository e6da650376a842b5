// The settings under `cognate`, with `~` and `${workspaceFolder}` expanded.
import { homedir } from "node:os";
import * as vscode from "vscode";

const FOLDER = "${workspaceFolder}";

// A path must not lead to a program or a model in a workspace that is not trusted.
export function trustedFolder(): string | undefined {
  return vscode.workspace.isTrusted
    ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath
    : undefined;
}

function setting(name: string): unknown {
  return vscode.workspace.getConfiguration("cognate").get(name);
}

// Empty if it needs a trusted folder and there is none.
export function pathSetting(name: string): string {
  const value = setting(name);
  const folder = trustedFolder();
  if (typeof value !== "string" || (value.includes(FOLDER) && !folder)) return "";
  return value.replace(/^~(?=\/)/, homedir).replaceAll(FOLDER, () => folder ?? "");
}

// The tests start in a copy of the folder, and their shell expands the name, so a path stays text.
function testCommand(): unknown {
  const command = setting("fix.testCommand");
  return typeof command === "string" && command.includes(FOLDER)
    ? `workspaceFolder=$PWD; ${command}`
    : command;
}

export function serverSettings(): object {
  return {
    diagnostics: setting("diagnostics"),
    codeLens: setting("codeLens"),
    fix: { testCommand: testCommand(), model: pathSetting("fix.model") },
    model: { url: setting("model.url"), keyFile: pathSetting("model.keyFile") },
  };
}
