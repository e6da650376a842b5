// Cognate's additions to the Language Server Protocol; docs/server.md describes them.
import type { Location, Range, ShowMessageRequestParams } from "vscode-languageclient";

export interface Place {
  label: string;
  name: string;
  language: string;
  location: Location;
  extent: Range;
  score: number;
}

export interface Finding {
  code: "twin" | "clone" | "drift";
  name: string;
  range: Range;
  extent: Range;
  others: Place[];
}

export interface Question extends ShowMessageRequestParams {
  cognateLate?: boolean;
}

export interface Status {
  state: "indexing" | "ready" | "error";
  files: number;
  message: string;
}
