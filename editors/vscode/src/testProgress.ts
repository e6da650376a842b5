// A search against the tests takes minutes, so it gets a notification with Cancel. The library would
// put it in the status bar.
import * as vscode from "vscode";
import type {
  ProgressToken,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageclient";

type Progress = WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd;

export class TestProgress {
  private readonly shown = new Map<
    ProgressToken,
    { report(message?: string): void; end(): void }
  >();

  // False for the progress of other work.
  show(token: ProgressToken, progress: Progress): boolean {
    if (!`${token}`.startsWith("cognate/tests")) return false;
    if (progress.kind === "begin") this.begin(token, progress.title);
    if (progress.kind === "end") this.shown.get(token)?.end();
    else this.shown.get(token)?.report(progress.message);
    return true;
  }

  endAll(): void {
    for (const each of this.shown.values()) each.end();
  }

  private begin(token: ProgressToken, title: string): void {
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    void vscode.window.withProgress(options, async (bar, cancellation) => {
      cancellation.onCancellationRequested(() =>
        vscode.commands.executeCommand("cognate.stopTests"),
      );
      await new Promise<void>((end) =>
        this.shown.set(token, { report: (message) => bar.report({ message }), end }),
      );
      this.shown.delete(token);
    });
  }
}
