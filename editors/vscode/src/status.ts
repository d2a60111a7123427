// The status bar item: what the server says about the active file, or why there is no server.

import * as vscode from "vscode";

export interface Status {
  uri: string;
  text: string; // empty for a file that defines no agent
  detail: string;
}

export class StatusBar {
  private readonly item = vscode.window.createStatusBarItem("lambdagent", vscode.StatusBarAlignment.Left);
  private readonly listener = vscode.window.onDidChangeActiveTextEditor(() => this.draw());
  private readonly statuses = new Map<string, Status>();
  private trouble = "";

  constructor() {
    this.item.name = "lambdagent-lint";
  }

  update(status: Status): void {
    if (status.text) this.statuses.set(status.uri, status);
    else this.statuses.delete(status.uri);
    this.draw();
  }

  /** Forget what a server said. `trouble` is why none is running. */
  reset(trouble = ""): void {
    this.trouble = trouble;
    this.statuses.clear();
    this.draw();
  }

  dispose(): void {
    this.item.dispose();
    this.listener.dispose();
  }

  private draw(): void {
    const status = this.trouble
      ? { text: "λA: not running", detail: `${this.trouble}\nClick to try again.` }
      : this.statuses.get(vscode.window.activeTextEditor?.document.uri.toString() ?? "");
    if (!status) return this.item.hide();
    this.item.text = status.text;
    this.item.tooltip = status.detail;
    this.item.command = this.trouble ? "lambdagent.restart" : "workbench.actions.view.problems";
    this.item.show();
  }
}
