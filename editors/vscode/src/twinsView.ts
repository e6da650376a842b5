// The Twins view: the active file's functions, each with its twins, copies and stale twins.
import * as vscode from "vscode";
import type { Finding, Place } from "./protocol";
import type { Server } from "./server";

export interface Row {
  uri: vscode.Uri;
  finding: Finding;
  place?: Place;
}

const icons = {
  twin: "symbol-function",
  clone: "copy",
  drift: "warning",
  stale: "warning",
  debt: "history",
};

function summary({ code, others: { length } }: Finding): string {
  if (code === "drift") return `${length} left behind`;
  if (code === "stale") return "lacks a change";
  if (code === "debt") return "to be ported";
  if (code === "twin") return length === 1 ? "1 twin" : `${length} twins`;
  return length === 1 ? "1 copy" : `${length} copies`;
}

export class TwinsView implements vscode.TreeDataProvider<Row> {
  private document?: vscode.TextDocument;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly server: Server) {}

  // The view stays on its file while a diff or a panel has the focus.
  refresh(): void {
    const active = vscode.window.activeTextEditor?.document;
    if (active?.uri.scheme === "file") this.document = active;
    this.changed.fire();
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return parent.finding.others.map((place) => ({ ...parent, place }));
    const document = this.document;
    if (!document || document.isClosed) return [];
    const findings = (await this.server.findings(document)) ?? [];
    return findings.map((finding) => ({ uri: document.uri, finding }));
  }

  getTreeItem({ finding, place }: Row): vscode.TreeItem {
    if (!place) {
      return {
        label: finding.name || `Line ${finding.extent.start.line + 1}`,
        description: summary(finding),
        iconPath: new vscode.ThemeIcon(icons[finding.code]),
        collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      };
    }
    return {
      label: place.label,
      description: place.name,
      resourceUri: vscode.Uri.parse(place.location.uri),
      tooltip: `${place.name} in ${place.language}, ${place.label}`,
      contextValue: "place",
      command: { title: "Go to", command: "cognate.goTo", arguments: [place.location] },
    };
  }
}
