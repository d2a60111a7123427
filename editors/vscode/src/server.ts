// Finds the command that starts the language server.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

const WINDOWS = process.platform === "win32";
const PROBE_TIMEOUT_MS = 60_000;

interface PythonApi {
  environments: {
    getActiveEnvironmentPath(): { path: string };
    resolveEnvironment(path: { path: string }): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
    onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
  };
}

/** The environments of Microsoft's Python extension, if it is installed and works. */
export async function pythonEnvironments(): Promise<PythonApi["environments"] | undefined> {
  try {
    return (await vscode.extensions.getExtension<PythonApi>("ms-python.python")?.activate())?.environments;
  } catch {
    return undefined;
  }
}

export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

/** The first command that works, or else what the user should do. */
export async function findServer(log: vscode.LogOutputChannel): Promise<string[] | { advice: string }> {
  const own = vscode.workspace.getConfiguration("lambdagent").get<string[]>("command", []);
  if (own.length) {
    const advice = `The setting lambdagent.command does not start the server: ${own.join(" ")}`;
    return (await starts(own, log)) ? own : { advice };
  }
  const pythons = await workspacePythons();
  // -P keeps a file in the project from standing in for one of the server's modules.
  const commands = pythons.map((python) => [python, "-P", "-m", "lambdagent_lint", "lsp"]);
  for (const command of [...commands, ["lambdagent", "lsp"]]) {
    if (await starts(command, log)) return command;
  }
  const python = pythons[0] ?? (WINDOWS ? "python" : "python3");
  const install = `${python.includes(" ") ? `"${python}"` : python} -m pip install ".[lsp]"`;
  return { advice: `lambdagent-lint was not found. Install it on Python 3.11 or later: in a clone of its repository, run ${install}` };
}

async function workspacePythons(): Promise<string[]> {
  const environments = await pythonEnvironments();
  const selected = await environments?.resolveEnvironment(environments.getActiveEnvironmentPath());
  const local = workspaceFolders().flatMap((folder) => [".venv", "venv", ".conda"].map((name) => join(folder, name)));
  const inside = WINDOWS ? ["Scripts/python.exe", "python.exe"] : ["bin/python"];
  const pythons = [...local, process.env.VIRTUAL_ENV, process.env.CONDA_PREFIX].flatMap((prefix) =>
    prefix ? inside.map((path) => join(prefix, path)) : [],
  );
  return [...new Set([selected?.executable.uri?.fsPath ?? "", ...pythons])].filter(existsSync);
}

/** A server that has all it needs exits with 0 when its input ends. */
function starts([program, ...args]: string[], log: vscode.LogOutputChannel): Promise<boolean> {
  return new Promise((resolve) => {
    execFile(program, args, { cwd: workspaceFolders()[0], timeout: PROBE_TIMEOUT_MS }, (error) => {
      log.info(error ? error.message : `Starting ${program} ${args.join(" ")}`);
      resolve(!error);
    }).stdin?.end();
  });
}
