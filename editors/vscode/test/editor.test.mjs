// The packaged extension in code-server, driven through headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const FOLDERS = process.env.PATH.split(delimiter);
const SETTINGS = {
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "window.title": "${rootName}",
  "window.commandCenter": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.hover.above": false,
  "editor.scrollBeyondLastLine": false,
  "files.autoSave": "off",
  "remote.autoForwardPorts": false,
};
const AGENT = `agentId: release-notes
type: react
systemPrompt: List every pull request that was merged since the last tag.
model:
  name: gpt-4o
  maxTokens: 2000
  temprature: 0.2
react:
  maxSteps: 20
mcp:
  localTools: [git_log, read_pull_request]
`;

async function openEditor(context, scratch, project) {
  const data = ["--user-data-dir", join(scratch, "data"), "--config", join(scratch, "config.yaml")];
  fs.mkdirSync(join(scratch, "data/User"), { recursive: true });
  fs.writeFileSync(join(scratch, "data/User/settings.json"), JSON.stringify(SETTINGS));
  // The server is to be found in the project, and nowhere else.
  const PATH = FOLDERS.filter((folder) => !fs.existsSync(join(folder, "lambdagent"))).join(delimiter);
  const env = { PATH, HOME: scratch, EXTENSIONS_GALLERY: "{}" };
  execFileSync("code-server", [...data, "--install-extension", here("../lambdagent-lint.vsix")], { env });
  const off = ["telemetry", "update-check", "workspace-trust", "proxy"].map((what) => `--disable-${what}`);
  const server = spawn("code-server", [...data, ...off, "--auth", "none", "--bind-addr", "127.0.0.1:0"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let browser;
  context.after(async () => {
    await browser?.close();
    process.kill(-server.pid);
    await once(server, "exit");
    fs.rmSync(scratch, { recursive: true, maxRetries: 5 });
  });
  let address;
  for await (const line of createInterface(server.stdout)) {
    if ((address = /listening on (http:\S+)/.exec(line)?.[1])) break;
  }
  server.stdout.resume();
  const executablePath = FOLDERS.map((folder) => join(folder, "chromium")).find(fs.existsSync);
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage({ viewport: { width: 1200, height: 620 } });
  page.setDefaultTimeout(90_000);
  await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
  await page.goto(`${address}?folder=${encodeURIComponent(project)}`);
  return page;
}

test("it says how to install the server, then shows findings and costs, and applies a fix", async (context) => {
  const scratch = fs.mkdtempSync(join(tmpdir(), "lambdagent-"));
  const project = join(scratch, "release-notes");
  fs.mkdirSync(project);
  fs.writeFileSync(join(project, "agent-config.yml"), AGENT);
  const page = await openEditor(context, scratch, project);
  const status = page.locator(".statusbar-item", { hasText: "λA" });
  const notice = page.locator(".notification-toast", { hasText: 'pip install ".[lsp]"' });
  const press = (keys) => page.keyboard.press(keys);
  async function goTo(place) {
    await press("Control+g");
    await page.locator(".quick-input-box input").fill(`:${place}`);
    await press("Enter");
  }

  await page.getByRole("treeitem", { name: "agent-config.yml" }).dblclick();
  await notice.waitFor();
  assert.match(await status.innerText(), /not running/);

  fs.symlinkSync(here("../../../.venv"), join(project, ".venv"));
  await notice.getByRole("button", { name: "Try again" }).click();
  await status.filter({ hasText: /λA: 1 error, \d warnings? \| Est\. cost: \$[\d.]+\/run \| Success: \d+%/ }).waitFor();
  await page.locator(".codelens-decoration", { hasText: /Worst.case:.\$/ }).waitFor();
  await page.locator(".squiggly-error").waitFor();
  await page.locator(".view-line", { hasText: "localTools" }).click();
  await goTo("11:6");
  await press("Control+k");
  await press("Control+i");
  await page.locator(".monaco-hover", { hasText: /has no way to finish.*λA meaning.*Quick Fix/s }).waitFor();
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT, animations: "disabled" });

  await press("Escape");
  await press("Control+.");
  await page.locator(".action-widget", { hasText: "terminate" }).waitFor();
  await press("Enter");
  await page.locator(".view-line", { hasText: /read_pull_request,.terminate/ }).waitFor();
  await status.filter({ hasText: "0 errors" }).waitFor();

  fs.writeFileSync(join(project, ".lambdagentrc"), "rules: {KEY: error}\n");
  await status.filter({ hasText: "1 error," }).click();
  await page.locator(".markers-panel").getByText("is not a key of").waitFor();
});
