import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { findServer, pythonEnvironments, workspaceFolders } from "./server";
import { type Status, StatusBar } from "./status";

const NAME = "lambdagent-lint";
const FILES = "**/{*.yml,*.yaml,*.json,*.jsonc,*.py,.lambdagentrc,pyproject.toml}";

let client: LanguageClient | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel(NAME, { log: true });
  const bar = new StatusBar();
  const watcher = vscode.workspace.createFileSystemWatcher(FILES);
  let starting = Promise.resolve();

  async function start(asked: boolean): Promise<void> {
    await deactivate();
    const found = await findServer(log);
    if (Array.isArray(found)) {
      client = connect(found, log, bar, watcher);
      return client.start();
    }
    bar.reset(found.advice);
    // Any Python or YAML file activates the extension, so it interrupts only once for each workspace.
    if (asked || context.workspaceState.get("advice") !== found.advice) {
      void context.workspaceState.update("advice", found.advice);
      void vscode.window.showWarningMessage(found.advice, "Try again").then((again) => again && restart(true));
    }
  }

  function restart(asked = false): Promise<void> {
    return (starting = starting.then(() => start(asked)).catch((error) => bar.reset(String(error))));
  }

  context.subscriptions.push(
    log,
    bar,
    watcher,
    vscode.commands.registerCommand("lambdagent.restart", () => restart(true)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("lambdagent") && restart()),
  );
  void pythonEnvironments().then((environments) =>
    environments?.onDidChangeActiveEnvironmentPath(() => restart(), undefined, context.subscriptions),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  await stopping?.dispose().catch(() => undefined); // one that has crashed cannot be stopped
}

function connect(
  [command, ...args]: string[],
  log: vscode.LogOutputChannel,
  bar: StatusBar,
  watcher: vscode.FileSystemWatcher,
): LanguageClient {
  const showInfo = vscode.workspace.getConfiguration("lambdagent").get("showInfo");
  const made = new LanguageClient(
    "lambdagent",
    NAME,
    { command, args, options: { cwd: workspaceFolders()[0] } },
    {
      documentSelector: [{ scheme: "file", pattern: FILES }],
      initializationOptions: { showInfo, status: true },
      outputChannel: log,
      synchronize: { fileEvents: watcher },
    },
  );
  made.onNotification("lambdagent/status", (status: Status) => bar.update(status));
  made.onDidChangeState(({ newState }) => {
    const stopped = client === made && newState === State.Stopped;
    bar.reset(stopped ? `The server has stopped; see the output of ${NAME}.` : "");
  });
  return made;
}
