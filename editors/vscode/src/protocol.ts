// Cognate's additions to the Language Server Protocol; docs/server.md describes them.
import * as vscode from "vscode";
import type {
  Location,
  MessageActionItem,
  Range,
  ShowMessageRequestParams,
} from "vscode-languageclient";

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export interface Place {
  label: string;
  name: string;
  language: string;
  location: Location;
  extent: Range;
  score: number;
}

export interface Finding {
  code: "twin" | "clone" | "drift" | "stale" | "debt";
  name: string;
  range: Range;
  extent: Range;
  others: Place[];
}

export interface Coverage {
  language: string;
  ported: number;
  total: number;
  missing: { name: string; range: Range }[];
}

export interface Patch {
  change: string;
  check: string;
  replaced: Location;
  replacement: string;
}

export interface Question extends ShowMessageRequestParams {
  actions?: (MessageActionItem & { cognatePatch?: Patch })[];
  cognateLate?: boolean;
}

export interface Status {
  // The extension adds the last two.
  state: "indexing" | "ready" | "error" | "starting" | "stopped";
  location?: Location;
  files: number;
  message: string;
}
